// The steps by which a plan run reads and keeps contracts, and keeps its criteria traced.
import { listTaskCommits, type TaskCommits } from '../../git/task-commits.ts';
import type { Effects } from '../../runs/effects/index.ts';
import type { Added } from '../../runs/memory/actions.ts';
import { commitContracts, type ContractsRequest, readContracts, type Stored } from './files.ts';

interface ContractActions {
  readContracts: { request: { folder: string; at: string }; result: Stored };
  /** Moves no ref, so it can be repeated. */
  commitContracts: { request: ContractsRequest; result: Added };
  listTaskCommits: { request: { from: string; to: string }; result: TaskCommits };
}

declare module '../../runs/actions.ts' {
  interface OwnActions extends ContractActions {}
}

export const CONTRACT_EFFECTS: Effects<keyof ContractActions> = {
  readContracts,
  commitContracts,
  listTaskCommits: ({ project, run }, { from, to }) => listTaskCommits(project.paths.root, run.id, from, to),
};
