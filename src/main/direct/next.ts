// A direct run: an agent or a shell in a lane, driven by the user. When it exits, its work goes on the run's branch.
import { describeAssignment } from '#shared/config';
import type { DirectProgress } from '#shared/progress';
import { leftToMerge } from '#shared/outcome';
import { commitMessage } from '../runs/commit-message.ts';
import { type Flow, replay } from '../runs/flow.ts';
import type { Next, RunState } from '../runs/kind.ts';
import { perform } from '../runs/perform.ts';
import { sayNotUpdated, update } from '../runs/update.ts';
import { DIRECT_LANE, type DirectInput } from './context.ts';
import { afterUpdate, answerRequest, type Checked } from './requests.ts';

// Above it, a signal ended the process, as Ctrl-C and Finish do.
const LAST_OWN_EXIT_CODE = 128;

export function next(state: RunState<DirectInput>): Next<DirectProgress> {
  const { agent, app } = state.input;
  const progress: DirectProgress = {
    kind: 'direct',
    headline: app ? 'Running the app' : `${agent?.agent ?? 'Shell'}, driven by you`,
    agent: agent && describeAssignment(agent),
    tip: state.run.base,
    outcome: null,
  };
  const { actions, value: ending } = replay(state.steps, (flow) => carryOut(flow, state, progress));
  return { actions, ending, progress };
}

function carryOut(flow: Flow, { run, input }: RunState<DirectInput>, progress: DirectProgress): 'done' | 'partial' {
  perform(flow, 'lane', { name: DIRECT_LANE, title: input.app ?? run.title, at: run.base });
  const { code = 0 } = perform(flow, 'session', { lane: DIRECT_LANE, agent: input.agent, app: input.app, wait: true });
  if (input.app) {
    const hasFailed = code > 0 && code <= LAST_OWN_EXIT_CODE;
    progress.headline = hasFailed ? `The app exited with code ${code}` : 'The app has ended';
    return hasFailed ? 'partial' : 'done';
  }

  const message = commitMessage({ subject: run.title, run: run.id, agent: input.agent });
  const { commit } = perform(flow, 'commit', { lane: DIRECT_LANE, message, keepHistory: true });
  if (!commit) {
    progress.headline = 'Nothing changed';
    progress.outcome = { verified: [], notVerified: [], leftForYou: [] };
    return 'done';
  }

  let { problem } = perform(flow, 'advance', { commit });
  let checked: Checked | null = null;
  let notUpdated: string | null = null;
  progress.tip = commit;
  for (const [index, request] of input.requests.entries()) {
    const scope = flow.within(`request-${index + 1}`);
    if ('onto' in request) {
      const onActivity = (activity: string): void => void (progress.headline = activity);
      const updated = update(scope, request, { run: run.id, tip: progress.tip, gate: run.settings, onActivity });
      notUpdated = updated.commit ? null : updated.problem;
      if (!updated.commit) continue;
      ({ problem } = updated);
      progress.tip = updated.commit;
      checked = afterUpdate(run, updated.commit);
      continue;
    }
    notUpdated = null;
    progress.headline = 'Making the changes that you asked for';
    checked = answerRequest(scope, run, progress.tip, request);
    if (checked.failure) continue;
    ({ problem } = perform(flow, 'advance', { commit: checked.commit }));
    progress.tip = checked.commit;
  }

  progress.headline = checked?.failure ? 'What you asked for did not pass, and is not on the branch' : 'Branch ready';
  progress.outcome = {
    verified: checked?.verified ?? [],
    notVerified: checked?.notVerified ?? ['You drove this run, so Espalier ran no check and no review'],
    leftForYou: [checked?.failure, problem, leftToMerge(run.branch)].flatMap((line) => line ?? []),
  };
  if (notUpdated) sayNotUpdated(progress, notUpdated);
  return checked?.failure ? 'partial' : 'done';
}
