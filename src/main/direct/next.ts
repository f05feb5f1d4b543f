// A direct run: an agent or a shell in a lane, driven by the user. When it exits, its work goes on the run's branch.
import { type Assignment, describeAssignment } from '#shared/config';
import type { DirectProgress } from '#shared/progress';
import { type Flow, replay } from '../runs/flow.ts';
import type { Next, RunState } from '../runs/kind.ts';
import { perform } from '../runs/perform.ts';

export interface DirectInput {
  /** Null for a shell. */
  agent: Assignment | null;
}

const LANE = 'direct';

export function next(state: RunState<DirectInput>): Next<DirectProgress> {
  const { agent } = state.input;
  const progress: DirectProgress = {
    kind: 'direct',
    headline: `${agent?.agent ?? 'Shell'}, driven by you`,
    agent: agent && describeAssignment(agent),
    tip: state.run.base,
    outcome: null,
  };
  const { actions, value: ending } = replay(state.steps, (flow) => carryOut(flow, state, progress));
  return { actions, ending, progress };
}

function carryOut(flow: Flow, { run, input }: RunState<DirectInput>, progress: DirectProgress): 'done' {
  perform(flow, 'lane', { name: LANE, title: run.title, at: run.base });
  perform(flow, 'session', { lane: LANE, agent: input.agent, wait: true });

  const trailers = [`Espalier-Run: ${run.id}`, ...(progress.agent ? [`Espalier-Agent: ${progress.agent}`] : [])];
  const message = `${run.title}\n\n${trailers.join('\n')}`;
  const { commit } = perform(flow, 'commit', { lane: LANE, message, keepHistory: true });
  if (!commit) {
    progress.headline = 'Nothing changed';
    progress.outcome = { verified: [], notVerified: [], leftForYou: [] };
    return 'done';
  }

  const { problem } = perform(flow, 'advance', { commit });
  progress.tip = commit;
  progress.headline = 'Branch ready';
  progress.outcome = {
    verified: [],
    notVerified: ['You drove this run, so Espalier ran no check and no review'],
    leftForYou: [...(problem ? [problem] : []), `Review ${run.branch} and merge it yourself. Espalier never merges.`],
  };
  return 'done';
}
