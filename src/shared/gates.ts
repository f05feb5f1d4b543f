/**
 * Why a gate went on past a check that did not simply pass. `flaky`: it failed, then passed on the same tree.
 * `advisory`: it fell short, and does not block. `tolerated`: it fell short only as it did before the work.
 * `warned`: it failed, and an override let the run go on.
 */
export type Remark = 'flaky' | 'advisory' | 'skipped' | 'tolerated' | 'warned';

export interface Screenshot {
  title: string;
  path: string;
}

/** What a gate's entry may have besides its log. */
export interface GateEvidence {
  /** Its log is that of an earlier run of the command, on the same tree. */
  cached?: true;
  /** Of a flaky check: the terminal of the run that failed. */
  failedFirst?: string;
  screenshots?: Screenshot[];
}

/** A check of work that reached the branch, which did not simply pass. */
export interface Caveat {
  gate: string;
  name: string;
  remark: Remark;
  detail: string;
  /** It judged only its own Wave's work, so no later gate makes it good. */
  isLasting?: boolean;
}
