import type { GateEntry } from '#shared/run';
import type { StepRow } from '../store/schema.ts';
import type { CheckResult, Finding } from './actions.ts';

/** A check or a finding as the window and the report show it. Null for any other step. */
export function toGateEntry({ type, about, outcome, terminal, startedAt }: StepRow): GateEntry | null {
  if (type === 'finding' && outcome?.ok) {
    const finding = outcome.result as Finding;
    return {
      gate: finding.gate,
      name: finding.name,
      outcome: finding.remark ?? (finding.passed ? 'passed' : 'failed'),
      task: finding.task ?? null,
      command: null,
      commit: finding.commit ?? null,
      detail: finding.detail,
      terminal: finding.terminal ?? null,
      seconds: null,
      at: startedAt,
      screenshots: finding.screenshots,
    };
  }
  // A check that was blocked never ran.
  if (type !== 'check' || outcome?.ok === false) return null;
  const result = outcome?.result as CheckResult | undefined;
  // What an inspection of pages means is in the finding that follows it.
  if (result?.violations) return null;
  return {
    gate: about.gate ?? '',
    name: about.name ?? '',
    outcome: result?.remark ?? result?.outcome ?? 'running',
    task: about.task ?? null,
    command: about.command ?? null,
    commit: about.commit ?? null,
    detail: result?.detail ?? '',
    terminal: result ? result.terminal || null : terminal,
    seconds: result?.seconds ?? null,
    at: startedAt,
    cached: result?.cached,
    failedFirst: result?.failedFirst,
  };
}
