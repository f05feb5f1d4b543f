// A run's interview, contract and design as plain text.
import { type Design, designDocuments, designInputs } from '#shared/contract';
import type { PlanProgress } from '#shared/progress';
import type { ContractReport } from '#shared/report-contract';
import { shortSha } from '#shared/text';
import { contractPart } from '../runs/report/contract-model.ts';

type Section = [title: string, lines: string[]];

export function formatContract(part: ContractReport, { contract, research, design }: PlanProgress): string {
  const text = formatSections([
    ['Changes to what was agreed', part.contract_changes],
    ['Gaps', part.contract_gaps],
    ['Marked critical', contract?.raised ?? []],
    ['The scout’s notes', research?.scout ? [research.scout] : []],
    ['The adviser’s analysis', research?.analysis ? [research.analysis] : []],
    ['Interview', part.interview.flatMap(formatTurn)],
    ...termSections(part),
    ...(design ? designSections(design) : []),
  ]);
  return text || 'This run has no interview, contract or criteria.';
}

/** What G1 approves besides the tasks. Its dossier has the gaps and the changes. */
export function formatTerms(run: string, progress: PlanProgress): string {
  const design = progress.design ? [`Read it with: espalier contract ${run}`] : [];
  return formatSections([...termSections(contractPart(progress)), ['Design', design]]);
}

function formatSections(sections: Section[]): string {
  return sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `${title}\n${lines.join('\n').replaceAll(/^(?=.)/gm, '  ')}`)
    .join('\n\n');
}

function termSections({ surfaces, criteria }: ContractReport): Section[] {
  return [
    ...surfaces.map(({ id, tags, terms, routes }): Section => [
      `Surface ${id} (${[...Object.values(tags), ...routes].join(', ')})`,
      Object.entries(terms).map(([term, text]) => `${term}  ${text}`),
    ]),
    ['Criteria', criteria.flatMap(formatCriterion)],
  ];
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

function designSections(design: Design): Section[] {
  const drawings = design.wireframes.map(({ screen, drawing }) => [`Wireframe: ${screen}`, drawing] as const);
  return [
    ['Design', designInputs(design).map(([name, value]) => `${name}: ${value}`)],
    ...[...designDocuments(design), ...drawings].map(([title, body]): Section => [title, [body]]),
  ];
}
