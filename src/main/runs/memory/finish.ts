// Finish: the task, the journal entry and the accepted specs, as commits on top of the run's work.
//
// No work is ever built on these commits. A run that is carried on goes on from its work and makes them afresh,
// so nothing is archived or journalled twice, and no check, reviewer or rebase meets them.
import type { RunMemory } from '#shared/tasks';
import type { Flow } from '../flow.ts';
import { perform } from '../perform.ts';
import type { Added } from './actions.ts';
import type { Addition, MemoryInput } from './input.ts';
import type { Account } from './journal-commit.ts';
import { type Proposed, withAnswer } from './propose.ts';
import type { TaskRequest } from './task-commit.ts';

export interface Finishing {
  memory: MemoryInput;
  work: string;
  account: Account;
  plan: Pick<TaskRequest, 'checklist' | 'scope'>;
  /** Commits what else the run has to keep, on top of `head`. */
  keep?: (flow: Flow, head: string) => Added;
  /** Asks for spec updates, to go on top of `head`. */
  propose?: (flow: Flow, head: string) => Proposed;
  /** Filled in on the way. */
  shown: RunMemory;
}

export interface Finished {
  head: string;
  /** Why the branch is not at `head`. */
  problem: string | null;
  notes: string[];
}

export function finish(flow: Flow, { memory, work, account, plan, keep, propose, shown }: Finishing): Finished {
  const { folder, developer, additions } = memory;
  const { isCompleted, summary } = account;
  const finished: Finished = { head: work, problem: null, notes: [] };
  const take = ({ commit, notes }: Added): void => {
    finished.head = commit;
    finished.notes.push(...notes);
  };
  const advance = (): void => {
    finished.problem = perform(flow, 'advance', { commit: finished.head }).problem;
  };

  const task = perform(flow, 'commitTask', { onto: work, folder, developer, isCompleted, summary, ...plan });
  take(task);
  const entry = { ...account, package: task.package };
  take(perform(flow, 'commitJournal', { ...entry, onto: finished.head, work, folder, developer }));
  if (keep) take(keep(flow, finished.head));
  const add = (addition: Addition): void => {
    const onto = finished.head;
    if ('pullUrl' in addition) {
      if (task.path) take(perform(flow, 'commitPullUrl', { onto, path: task.path, url: addition.pullUrl }));
    } else if (addition.isAccepted && addition.proposal.destination === 'branch') {
      take(perform(flow, 'commitProposal', { onto, folder, proposal: addition.proposal }));
    }
  };

  // Remembered, so that an addition which comes later goes on top, and the branch only moves forward.
  const earlier = flow.remember('additions', () => additions.length);
  for (const addition of additions.slice(0, earlier)) add(addition);
  advance();

  const { head } = finished;
  const proposed = propose && flow.remember('proposal', (inner) => propose(inner, head));
  finished.notes.push(...(proposed?.notes ?? []));
  shown.proposal = withAnswer(proposed?.proposal ?? null, memory);
  for (const addition of additions.slice(earlier)) {
    const before = finished.head;
    add(addition);
    if (finished.head !== before) advance();
  }
  return finished;
}
