// The actions that only a plan run has. They only read, so each can be repeated.
import type { Effects } from '../runs/effects/index.ts';
import { compareTests, type TestComparison, type TestComparisonRequest } from './compare-tests.ts';
import type { ApprovalLabels } from './dossiers/issue-approval.ts';
import { awaitIssueApproval } from './issue-approval.ts';

interface PlanActions {
  /** Returns when the run's issues are approved, or the user goes on without that. At once if it has none. */
  awaitIssueApproval: { request: ApprovalLabels; result: null };
  compareTests: { request: TestComparisonRequest; result: TestComparison };
}

declare module '../runs/actions.ts' {
  interface OwnActions extends PlanActions {}
}

export const PLAN_EFFECTS: Effects<keyof PlanActions> = {
  awaitIssueApproval,
  compareTests: ({ project }, request) => compareTests(project.paths.root, request),
};
