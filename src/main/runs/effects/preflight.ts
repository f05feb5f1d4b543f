import { type Dossier, type DossierOption, STOP } from '#shared/dossier';
import { attachHead, updateRef } from '../../git/refs.ts';
import type { Status } from '../../git/status.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { type Preflight, preflight } from '../../lanes/preflight.ts';
import { keepCommit } from '../../lanes/save.ts';
import type { Step } from '../step.ts';

const ACCEPT: DossierOption = {
  id: 'accept',
  label: 'Go on with it as it is',
  effect: 'Puts the lane back on its branch, and checks whatever is in it as this task’s work.',
};

/** Returns the lane's status once it is as expected, or the user has accepted it as it is. */
export async function passPreflight(step: Step, lane: Lane): Promise<Status | undefined> {
  const { project } = step;
  for (let round = 1; ; round++) {
    const result = await preflight(project, lane, step.run.settings.sandbox.enabled);
    const { mismatches, found } = result;
    if (mismatches.length === 0) {
      if (found && lane.remotes === null) changeLane(project, lane, { remotes: found.remotes });
      // After a restart, the lane may have been put right while its dossier was open.
      step.withdraw();
      return result.status;
    }
    const { option } = await step.ask(`pre-flight ${round} ${mismatches.join()}`, dossier(lane, result), step.signal);
    if (option !== ACCEPT.id || !found) continue;
    if (lane.head !== lane.start) await keepCommit(project, lane, lane.head);
    await updateRef(lane.path, `refs/heads/${lane.branch}`, found.head);
    await attachHead(lane.path, `refs/heads/${lane.branch}`);
    changeLane(project, lane, { ...found, writer: 'user' });
  }
}

function dossier(lane: Lane, { mismatches, found }: Preflight): Dossier {
  return {
    form: 'blocked',
    gate: 'blocked',
    reason: 'missing_input',
    title: `The lane ${lane.name} is not as Espalier left it`,
    why: 'Going on could mix in someone else’s work, or put this task’s in the wrong place.',
    unblock: found
      ? `Put ${lane.path} back as it was and look again, or accept it as it is.`
      : `Move what you need out of ${lane.path}, then stop the run, delete that folder and resume.`,
    verified: mismatches.map((text) => ({ text, passed: false })),
    lane: lane.name,
    task: lane.task ?? undefined,
    options: [
      { id: 'retry', label: 'Look again', effect: 'Repeats the pre-flight check.' },
      ...(found ? [ACCEPT] : []),
      STOP,
    ],
  };
}
