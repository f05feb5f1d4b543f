// A lab's comparison as rows of text, for the command line and for report.md.
import { byRank, formatAgainstBase, formatValue, type LabCheck, type LabProgress, type Measurement } from '#shared/lab';

type Check = Pick<LabCheck, 'name' | 'outcome'>;

export interface TableUnit extends Pick<
  LabProgress['units'][number],
  'id' | 'rank' | 'tied' | 'measurement' | 'againstBase' | 'change' | 'reason'
> {
  status: string;
  checks: Check[];
}

export interface TableLab extends Pick<LabProgress, 'metric' | 'leader'> {
  base: { checks: Check[]; measurement: Measurement | null };
  units: TableUnit[];
}

/** The first row is the header. */
export function comparisonRows({ metric, leader, base, units }: TableLab): string[][] {
  const measured = (...cells: string[]): string[] => (metric ? cells : []);
  const figure = (measurement: Measurement | null): string =>
    measurement
      ? `${formatValue(measurement.median, metric)} (${formatValue(measurement.low, null)} to ${formatValue(measurement.high, null)})`
      : '';
  const title = `${metric?.name ?? 'Median'}, ${metric?.goal === 'max' ? 'higher' : 'lower'} is better (95% interval)`;
  const rows = byRank(units).map(({ id, rank, tied, status, checks, measurement, againstBase, change, reason }) => [
    rank === null ? '' : `${rank}${tied ? '=' : ''}`,
    id === leader ? `${id} (leads)` : id,
    status,
    describeChecks(checks),
    ...measured(figure(measurement), againstBase ? formatAgainstBase(againstBase) : ''),
    change.files > 0 ? `+${change.added} −${change.removed}` : '',
    reason,
  ]);
  return [
    [
      metric ? 'Rank' : 'Rank (judgement)',
      'Hypothesis',
      'Outcome',
      'Checks',
      ...measured(title, 'Against base'),
      'Change',
      'Why',
    ],
    ...rows,
    ['', '(base)', '', describeChecks(base.checks), ...measured(figure(base.measurement), ''), '', ''],
  ];
}

function describeChecks(checks: Check[]): string {
  const failed = checks.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name);
  if (failed.length > 0) return `✗ ${failed.join(', ')}`;
  const tolerated = checks.filter(({ outcome }) => outcome === 'tolerated').map(({ name }) => name);
  if (tolerated.length > 0) return `tolerated: ${tolerated.join(', ')}`;
  const passed = checks.filter(({ outcome }) => outcome === 'passed').length;
  return checks.length > 0 ? `✓ ${passed}/${checks.length}` : '';
}
