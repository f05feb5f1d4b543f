import { Command } from 'commander';
import { type Design, designDocuments, designInputs } from '#shared/contract';
import { UserError } from '#shared/errors';
import type { PlanProgress } from '#shared/progress';
import type { ContractReport } from '#shared/report-contract';
import { shortSha } from '#shared/text';
import { contractPart } from '../../runs/report/contract-model.ts';
import { withProject } from '../action.ts';

export const contract: Command = new Command('contract')
  .description('show a run’s interview, contract and design, and trace its criteria')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const { progress, gates } = await session.use((api) => api.getRun({ run }));
      if (progress.kind !== 'plan') {
        throw new UserError('bad_input', `Run ${run} is a ${progress.kind} run. Only a plan run has a contract.`);
      }
      const part = contractPart(progress, gates);
      const { research = null, design = null } = progress;
      return { data: { ...part, research, design }, text: format(part, progress) };
    }),
  );

function format(part: ContractReport, { contract: review, research, design }: PlanProgress): string {
  const sections: [string, string[]][] = [
    ['Changes to what was agreed', part.contract_changes],
    ['Gaps', part.contract_gaps],
    ['Marked critical', review?.raised ?? []],
    ['The scout’s notes', research?.scout ? [research.scout] : []],
    ['The adviser’s analysis', research?.analysis ? [research.analysis] : []],
    ['Interview', part.interview.flatMap(formatTurn)],
    ...part.surfaces.map(({ id, tags, terms, routes }): [string, string[]] => [
      `Surface ${id} (${[...Object.values(tags), ...routes].join(', ')})`,
      Object.entries(terms).map(([term, text]) => `${term}  ${text}`),
    ]),
    ['Criteria', part.criteria.flatMap(formatCriterion)],
    ...(design ? designSections(design) : []),
  ];
  const blocks = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `${title}\n${lines.join('\n').replaceAll(/^(?=.)/gm, '  ')}`);
  return blocks.join('\n\n') || 'This run has no interview, contract or criteria.';
}

function formatTurn({ questions, answer }: ContractReport['interview'][number]): string[] {
  const lines = questions.map(
    ({ question, recommended }, index) => `${index + 1}. ${question}${recommended ? ` → ${recommended}` : ''}`,
  );
  return [...lines, `Answer: ${answer}`];
}

function formatCriterion(criterion: ContractReport['criteria'][number]): string[] {
  const { id, text, risk, source, after, status, tasks } = criterion;
  const facts = [status, risk, criterion.class, source.length > 0 && `from ${source.join(' ')}`];
  return [
    `${id}  ${text}`,
    `  ${[...facts, after.length > 0 && `after ${after.join(' ')}`].filter(Boolean).join(', ')}`,
    ...tasks.map(({ id: task, commits, check }) =>
      [`  task ${task}`, ...commits.map(shortSha), check && `passed: ${check.command}`].filter(Boolean).join('  '),
    ),
  ];
}

function designSections(design: Design): [string, string[]][] {
  const drawings = design.wireframes.map(({ screen, drawing }) => [`Wireframe: ${screen}`, drawing] as const);
  return [
    ['Design', designInputs(design).map(([name, value]) => `${name}: ${value}`)],
    ...[...designDocuments(design), ...drawings].map(([title, body]): [string, string[]] => [title, [body]]),
  ];
}
