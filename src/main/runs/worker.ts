// A worker's turn where no plan sets a scope: it works, and the engine commits, both under the human floor.
import type { Assignment } from '#shared/config';
import type { LaneCommit } from '../lanes/commit.ts';
import type { Job, JobResult } from './actions.ts';
import { commitMessage, MAX_SUMMARY_LENGTH } from './commit-message.ts';
import { floorEditsDossier, workAboveFloor } from './floor.ts';
import type { Flow } from './flow.ts';
import { ask, parseWorkResult, perform } from './perform.ts';

/** How often a failure goes back to its worker, in any kind of run. */
export const MAX_REPAIRS = 3;

export interface CommitSite {
  run: string;
  subject: string;
  /** The `content` of each floor edit that the user has allowed in this lane. It grows. */
  allowedEdits?: Set<string>;
}

export type Worked = Pick<LaneCommit, 'commit' | 'files'> & Pick<JobResult, 'output' | 'terminal'> & { by: Assignment };

export function workAndCommit(flow: Flow, job: Job, { run, subject, allowedEdits }: CommitSite): Worked {
  const { lane } = job;
  const agents: Assignment[] = [];
  const { output, terminal } = workAboveFloor(
    flow,
    job,
    (turn) => {
      const result = perform(flow, 'job', turn);
      agents.push(result.standIn ?? job.assignment);
      return result;
    },
    () => {},
  );
  const summary = parseWorkResult(output)?.summary?.slice(0, MAX_SUMMARY_LENGTH);
  const message = commitMessage({ subject, summary, run, agent: agents });
  let committed = perform(flow, 'commit', { lane, message });

  const edits = committed.floorEdits.filter(({ content }) => !allowedEdits?.has(content));
  if (edits.length > 0) {
    const isAllowed = ask(flow, floorEditsDossier('The agent', edits, { lane })).option === 'allow';
    if (isAllowed) for (const { content } of edits) allowedEdits?.add(content);
    else committed = perform(flow, 'commit', { lane, message, revert: edits.map(({ path }) => path) });
  }
  return { commit: committed.commit, files: committed.files, output, terminal, by: agents.at(-1) ?? job.assignment };
}
