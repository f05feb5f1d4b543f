// Whose fault a failed check is, which decides what is done about it.

/**
 * `code` and `analysis` get a fix, and `infrastructure` one rerun. The others go to the user: `account` was refused
 * by GitHub, and `external` is a service whose log Espalier cannot read.
 */
export type FailureClass = 'code' | 'analysis' | 'infrastructure' | 'account' | 'external';

export interface FailedCheck {
  name: string;
  /** The app or login that reported it. */
  source: string;
  conclusion: string;
  /** Its title, summary and annotations. */
  text: string;
  workflowRun: number | null;
}

const ANALYSERS = /codacy|code ?climate|sonar|deepsource|code analysis/i;
const SERVICES = /^(dependabot|renovate|codecov|coveralls|snyk|copilot|coderabbit)/i;
const INTERRUPTED = new Set(['timed_out', 'cancelled', 'startup_failure', 'stale']);
// GitHub's own sentences. Single words, such as "billing", also turn up in the names of failing tests.
const ACCOUNT = /job was not started because|account payments have failed|account is locked due to a billing/i;
const LOST_RUNNER = /runner has received a shutdown signal|lost communication with the server|not acquired by runner/i;

export function classify({ name, source, conclusion, text, workflowRun }: FailedCheck): FailureClass {
  if (conclusion === 'action_required' && workflowRun !== null) return 'account';
  if (ACCOUNT.test(text)) return 'account';
  const wasInterrupted = INTERRUPTED.has(conclusion) || LOST_RUNNER.test(text);
  if (ANALYSERS.test(`${name} ${source}`)) return wasInterrupted ? 'external' : 'analysis';
  if (SERVICES.test(name) || workflowRun === null) return 'external';
  return wasInterrupted ? 'infrastructure' : 'code';
}

export function isFixable(failure: { class: FailureClass }): boolean {
  return failure.class === 'code' || failure.class === 'analysis';
}
