import { cherryPick, quitCherryPick } from '../../git/cherry-pick.ts';
import { changeLane } from '../../lanes/lane.ts';
import { reopenLane, resetLane } from '../../lanes/open.ts';
import type { RequestOf, ResultOf } from '../actions.ts';
import type { Step } from '../step.ts';

export async function land(step: Step, { lane: name, onto, commits }: RequestOf<'land'>): Promise<ResultOf<'land'>> {
  const { project } = step;
  const lane = await reopenLane(project, step.run.id, name);
  await quitCherryPick(lane.path);
  await resetLane(project, lane, onto);
  const result =
    commits.length > 0 ? await cherryPick(lane.path, onto, commits, await project.identity()) : { picked: [] };
  const head = ('picked' in result ? result.picked.at(-1) : undefined) ?? onto;
  changeLane(project, lane, { start: head, head });
  return result;
}
