import { commitLane } from '../../lanes/commit.ts';
import { openLaneAt, reopenLane } from '../../lanes/open.ts';
import { releaseLanes } from '../../lanes/release.ts';
import { listDecisions } from '../../store/decisions.ts';
import type { Action, ActionType, OwnActions, RequestOf, ResultOf } from '../actions.ts';
import { advance, reserveBranch } from '../branch.ts';
import { keepFindings } from '../kept.ts';
import { withoutClosing } from '../publish/closing.ts';
import { overriddenAutonomy, softenCheck, softenFinding } from '../overrides/effects.ts';
import { projectMask } from '../report/secrets.ts';
import type { Step } from '../step.ts';
import { isWithinLimit } from '../unasked.ts';
import { runCheck } from './check.ts';
import { runJob, salvage } from './job.ts';
import { land } from './land.ts';
import { lookUp } from './look-up.ts';
import { measure } from './measure.ts';
import { passPreflight } from './preflight.ts';
import { rebaseInLane } from './rebase.ts';
import { openSession } from './session.ts';

export type Effects<Types extends ActionType = ActionType> = {
  [Type in Types]: (step: Step, request: RequestOf<Type>) => ResultOf<Type> | Promise<ResultOf<Type>>;
};

const EFFECTS: Effects<Exclude<ActionType, keyof OwnActions>> = {
  job: runJob,
  check: async (step, request) => softenCheck(step, request.gate, await runCheck(step, request)),
  measure,
  lookUp,
  salvage,
  keep: async ({ project, run }, request) => {
    await keepFindings(project, run, request);
    return null;
  },
  session: openSession,
  land,
  rebase: rebaseInLane,
  lane: async ({ project, run }, request) => {
    await openLaneAt(project, run.id, request);
    return null;
  },
  release: async ({ project, run }, request) => {
    const named = new Set('lanes' in request ? request.lanes : request.allBut);
    await releaseLanes(project, run.id, (name) => named.has(name) === 'lanes' in request);
    return null;
  },
  commit: async (step, request) => {
    const lane = await reopenLane(step.project, step.run.id, request.lane);
    // It quotes an agent, and will be pushed.
    const mask = await projectMask(step.project.paths.root, step.run.settings.copy);
    // A lane that the user drives may be on any branch.
    const status = request.keepHistory ? undefined : await passPreflight(step, lane);
    const message = mask(request.keepHistory ? request.message : withoutClosing(request.message));
    return commitLane(step.project, lane, { ...request, message }, status);
  },
  advance: async (step, { commit, base }) => {
    const problem = await advance(step, commit);
    if (base) step.changeRun({ base });
    return { problem };
  },
  name: async ({ project, run, changeRun }, { title }) => {
    changeRun({ title });
    if (run.branchTip === null) await reserveBranch(project, title, (branch) => changeRun({ branch }), run.branch);
    return null;
  },
  dossier: (step, { dossier }) => step.ask('', dossier, step.signal),
  decision: (step, request) => {
    const { limit: _limit, ...decision } = request;
    const isAllowed = isWithinLimit(request, listDecisions(step.project.store, step.run.id));
    if (isAllowed) step.decide({ ...decision, at: Date.now() });
    return isAllowed;
  },
  autonomy: overriddenAutonomy,
  finding: softenFinding,
  remember: (_step, { value }) => value,
  amend: (step, { input }) => {
    step.changeRun({ input });
    return null;
  },
};

export async function performEffect<Type extends ActionType>(
  step: Step,
  action: Action<Type>,
  own?: Partial<Effects>,
): Promise<ResultOf<Type>> {
  return ({ ...EFFECTS, ...own } as Effects)[action.type](step, action.request);
}
