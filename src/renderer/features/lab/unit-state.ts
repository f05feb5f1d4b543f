import type { Exclusion, FindingType, LabUnit, UnitOutcome } from '#shared/lab';
import { hasEnded, type RunDetail } from '#shared/run';
import { count } from '#shared/text';
import type { State } from '../../ui/mark.tsx';

const SETBACKS: Record<Exclude<UnitOutcome, 'reported'> | Exclusion, [label: string, state: State]> = {
  missing_report: ['no findings', 'failed'],
  invalid_report: ['invalid findings', 'failed'],
  timeout: ['timed out', 'failed'],
  crashed: ['crashed', 'failed'],
  cancelled: ['cancelled', 'not finished'],
  protected_files: ['protected files', 'failed'],
  checks_failed: ['checks failed', 'failed'],
  metric_failed: ['metric failed', 'failed'],
  no_change: ['no change', 'idle'],
  no_verdict: ['no verdict', 'not finished'],
};

export const FINDING_NAMES: Record<FindingType, [one: string, many: string]> = {
  discovery: ['discovery', 'discoveries'],
  null_result: ['null result', 'null results'],
  error: ['error', 'errors'],
};

/** What keeps it from being ranked, if anything does. */
export function setbackOf({ outcome, excluded }: LabUnit): { label: string; state: State } | null {
  const cause = outcome === 'reported' ? excluded : outcome;
  if (!cause) return null;
  const [label, state] = SETBACKS[cause];
  return { label, state };
}

export function unitState({ run }: RunDetail, unit: LabUnit): State {
  if (run.dossiers.some(({ task }) => task === unit.id)) return 'needs you';
  const setback = setbackOf(unit);
  if (setback) return setback.state;
  if (unit.state === 'finished') return 'passed';
  if (hasEnded(run.status)) return 'not finished';
  return unit.state === 'queued' ? 'queued' : 'working';
}

/** "index · claude · attempt 2" */
export function describeUnit({ id, agent, forkOf, attempt }: LabUnit): string {
  return [id, agent !== id && agent, forkOf && `fork of ${forkOf}`, attempt > 1 && `attempt ${attempt}`]
    .filter(Boolean)
    .join(' · ');
}

/** "2 discoveries, 1 error" */
export function countFindings({ findings }: LabUnit): string {
  if (findings?.items.length === 0) return 'none';
  const groups = Map.groupBy(findings?.items ?? [], ({ type }) => type);
  return Array.from(groups, ([type, items]) => count(items.length, ...FINDING_NAMES[type])).join(', ');
}
