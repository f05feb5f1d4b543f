// A lab's sections of report.md.
import type { FindingType } from '#shared/lab';
import type { Report } from '#shared/report';
import type { ReportUnit } from '#shared/report-lab';
import { headline } from '#shared/text';
import { escape, list, section, table } from './blocks.ts';
import { comparisonRows } from './lab-table.ts';

const MAX_TEXT_LENGTH = 300;

export function labSections({ units, metric = null, leader = null, baseline }: Report): string[] {
  if (!units || !baseline) return [];
  const tableUnits = units.map((unit) => ({
    ...unit,
    id: unit.hypothesis_id,
    status: [unit.outcome ?? unit.state, unit.report?.status].filter((word) => word && word !== 'completed').join(', '),
    againstBase: unit.against_base,
  }));
  const [header = [], ...rows] = comparisonRows({ metric, leader, base: baseline, units: tableUnits });
  const failures = units
    .filter(
      ({ outcome, excluded }) => (outcome !== null && outcome !== 'reported') || (excluded && excluded !== 'no_change'),
    )
    .map(({ hypothesis_id: id, reason }) => `${id}: ${reason}`);
  return [
    section(metric ? 'Comparison' : 'Comparison, by judgement', table(header, rows)),
    section('Discoveries', list(findingsOf(units, 'discovery')) || 'None.'),
    section('Null results', list(findingsOf(units, 'null_result')) || 'None.'),
    section('Failures', list([...failures, ...findingsOf(units, 'error')]) || 'None.'),
  ];
}

/** Who tried what, with a link to each one's findings. */
export function hypothesesList({ units = [] }: Report): string {
  const lines = units.map(({ hypothesis_id: id, text, agent, fork_of: parent, kept_as: kept, findings_md: path }) => {
    const facts = [agent, parent && `forked from ${parent}`, kept.length > 0 && `kept as ${kept.join(', ')}`];
    const line = `${id} (${facts.filter(Boolean).join('; ')}): ${headline(text, MAX_TEXT_LENGTH)}`;
    return `- ${escape(line)}${path ? ` ([findings](${encodeURI(path)}))` : ''}`;
  });
  return lines.join('\n');
}

function findingsOf(units: ReportUnit[], wanted: FindingType): string[] {
  return units.flatMap(({ hypothesis_id: id, report }) =>
    (report?.findings ?? [])
      .filter(({ type }) => type === wanted)
      .map(({ summary, evidence = [] }) => {
        const cited = evidence.length > 0 ? ` (${headline(evidence.join(', '), MAX_TEXT_LENGTH)})` : '';
        return `${id}: ${summary}${cited}`;
      }),
  );
}
