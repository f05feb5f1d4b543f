// The actions that only a plan run has. None moves a ref, so each can be repeated.
import { listTaskCommits, type TaskCommits } from '../git/task-commits.ts';
import type { Effects } from '../runs/effects/index.ts';
import type { Added } from '../runs/memory/actions.ts';
import { compareTests, type TestComparison, type TestComparisonRequest } from './compare-tests.ts';
import { commitContracts, type ContractsRequest, readContracts, type Stored } from './contracts/files.ts';
import type { ApprovalLabels } from './dossiers/issue-approval.ts';
import { awaitIssueApproval } from './issue-approval.ts';

interface PlanActions {
  /** Returns when the run's issues are approved, or the user goes on without that. At once if it has none. */
  awaitIssueApproval: { request: ApprovalLabels; result: null };
  compareTests: { request: TestComparisonRequest; result: TestComparison };
  readContracts: { request: { folder: string; at: string }; result: Stored };
  commitContracts: { request: ContractsRequest; result: Added };
  listTaskCommits: { request: { from: string; to: string }; result: TaskCommits };
}

declare module '../runs/actions.ts' {
  interface OwnActions extends PlanActions {}
}

export const PLAN_EFFECTS: Effects<keyof PlanActions> = {
  awaitIssueApproval,
  compareTests: ({ project }, request) => compareTests(project.paths.root, request),
  readContracts,
  commitContracts,
  listTaskCommits: ({ project, run }, { from, to }) => listTaskCommits(project.paths.root, run.id, from, to),
};
