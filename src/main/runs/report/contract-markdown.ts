import type { ContractReport } from '#shared/report-contract';
import { shortSha } from '#shared/text';
import { escape, list, table } from './blocks.ts';

export function criteriaTable({ criteria = [] }: Partial<ContractReport>): string {
  const rows = criteria.flatMap(({ id, text, risk, source, status, tasks }) => {
    const traces = tasks.map(({ id: task, commits, check }) => [
      task,
      commits.map(shortSha).join(', '),
      check ? `${check.command} (${check.gate}, on ${shortSha(check.commit ?? '')})` : '',
    ]);
    const [first = ['', '', ''], ...rest] = traces;
    return [
      [`${id}${risk === 'critical' ? ' (critical)' : ''}: ${text}`, source.join(', '), status, ...first],
      ...rest.map((trace) => [id, '', '', ...trace]),
    ];
  });
  return table(['Criterion', 'Source', 'Status', 'Task', 'Commits', 'Passing check'], rows);
}

export function interviewList(interview: ContractReport['interview']): string {
  const turns = interview.map(({ questions, answer }) => {
    const lines = questions.map(
      ({ question, recommended }, index) =>
        `${index + 1}. ${escape(question)}${recommended ? ` (recommended: ${escape(recommended)})` : ''}`,
    );
    return `${lines.join('\n')}\n\nAnswer: ${escape(answer)}`;
  });
  return turns.join('\n\n');
}

export function contractBlocks(surfaces: ContractReport['surfaces'], remarks: string[] = []): string {
  const blocks = surfaces.flatMap(({ id, tags, terms, routes }) => [
    `### ${escape(id)}`,
    escape([...Object.entries(tags).map(([tag, value]) => `${tag}: ${value}`), ...routes].join(', ')),
    list(Object.entries(terms).map(([term, text]) => `${term}: ${text}`)),
  ]);
  return [list(remarks), ...blocks].filter(Boolean).join('\n\n');
}
