// What gates add to a check's request and result.
import type { Check } from '#shared/config';
import type { GateEvidence, Remark } from '#shared/gates';
import type { LayoutRule, MutationTool, Profile } from '#shared/profiles';
import type { PassedCheck } from '../../store/passed-checks.ts';

/** A project's check, or the verify command of `task`. */
export type GateCheck = Check & { task?: string };

/** One task's part of the work, and what its tests must catch. */
export interface MutationShare {
  task: string;
  files: string[];
  /** In percent. */
  floor: number;
  /** With fewer mutants than this, a low score does not block. */
  minMutants: number;
}

export interface MutationProbe {
  kind: 'mutation';
  tool: MutationTool;
  /** The commit before the work. */
  from: string;
  shares: MutationShare[];
  /** The files of the tool's own settings that the work has changed. */
  changedConfig: string[];
  /** Tests fail that are tolerated or only warned about, and a mutation tool needs them all to pass. */
  hasFailingTests: boolean;
}

export interface PageToInspect {
  route: string;
  profile: Profile<'design'>;
}

export interface LayoutProbe {
  kind: 'layout';
  pages: PageToInspect[];
}

export interface Violation {
  route: string;
  viewport: string;
  rule: LayoutRule | 'load';
  /** The element, as a selector. */
  element: string;
  /** The start of its text. */
  text: string;
  /** Follows the element in a sentence. */
  what: string;
}

export interface GateRequest {
  /** A check that is judged by more than its exit code. */
  probe?: MutationProbe | LayoutProbe;
  /** The gate's checks and this one's place among them. Only with it is a result cached. */
  sequence?: { checks: GateCheck[]; index: number; isFollowed: boolean };
  /** The result that an earlier check of the gate found in the cache for this one. */
  reuse?: PassedCheck;
  /** The failure has been seen twice already, so it is not run again to see whether it is flaky. */
  isConfirmed?: boolean;
}

export interface GateResult extends GateEvidence {
  remark?: Remark;
  /** Of the first cached check: the results of all that follow it. */
  reusable?: PassedCheck[];
  /** The tasks that a failure belongs to, where the check knows. */
  culprits?: string[];
  /** Of a layout check. Absent when the app did not start. */
  violations?: Violation[];
}
