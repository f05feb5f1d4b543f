import type { OverrideRequest, routerInputs } from '#shared/api/router';
import { AUTONOMY_LEVELS, type Autonomy } from '#shared/config';
import { UserError } from '#shared/errors';
import { type Change, DEFAULT_SECONDS, describeOverride, type Override } from '#shared/override';
import { hasEnded } from '#shared/run';
import { duration } from '#shared/text';
import { requireAgents } from '../../agents/roles.ts';
import { proveSandboxOnce } from '../../doctor/examine.ts';
import type { Project } from '../../lanes/lane.ts';
import { covers, REACH } from '../../runs/overrides/cover.ts';
import { loadSettings } from '../../settings/load.ts';
import { insertOverride, listActiveOverrides, markLifted } from '../../store/overrides.ts';
import { getRun, listRuns } from '../../store/runs.ts';
import { newId } from '../../support/ids.ts';
import type { Handlers } from './context.ts';
import { trustedSettings } from './project.ts';
import { userName } from './runs.ts';

export const routerHandlers: Handlers<keyof typeof routerInputs> = {
  readRequest: async ({ project: { store, paths } }, { request, mode }) => {
    const { readRequest } = await import('../../router/reading.ts');
    // Settings that cannot be read must not keep the user from pausing.
    const loaded = await loadSettings(store, paths.root).catch(() => null);
    const runs = listRuns(store).filter(({ discardedAt }) => discardedAt === null);
    const agents = Object.keys(loaded?.settings.agents ?? {});
    return readRequest(request, { runs, agents, overrides: listActiveOverrides(store), now: Date.now() }, mode);
  },

  overrides: ({ project }) => listActiveOverrides(project.store),

  setOverride: async (context, request) => {
    const { project, overrideKeeper } = context;
    const { change, scope, seconds = DEFAULT_SECONDS[change.kind], utterance = '', confirmed } = request;
    requireReach(project, request);
    if (change.kind === 'agent') await requireAgent(project, change);
    const risk = confirmed ? null : await weakening(project, request);
    if (risk) return { weakens: `${describeOverride(request)}, for ${duration(seconds)}. ${risk}` };

    const who = await userName(context);
    const createdAt = Date.now();
    const expiresAt = createdAt + Math.ceil(seconds * 1000);
    const override: Override = { id: newId('o'), change, scope, utterance, who, createdAt, expiresAt, liftedAt: null };
    project.store.transaction(() => {
      const replaced = listActiveOverrides(project.store).filter((other) => slotOf(other) === slotOf(override));
      for (const { id } of replaced) markLifted(project.store, id, createdAt);
      insertOverride(project.store, override);
    });
    overrideKeeper.look();
    return { override };
  },

  liftOverrides: ({ project: { store }, overrideKeeper }, { ids }) => {
    const active = listActiveOverrides(store);
    const unknown = ids.find((id) => !active.some((each) => each.id === id));
    if (unknown)
      throw new UserError('not_found', `No override "${unknown}" is active. \`espalier override\` lists them.`);
    const liftedAt = Date.now();
    for (const id of ids) markLifted(store, id, liftedAt);
    overrideKeeper.look();
    return active.filter(({ id }) => ids.includes(id)).map((each) => ({ ...each, liftedAt }));
  },
};

/** A new override replaces one with the same slot. */
function slotOf({ change, scope }: Override): string {
  return JSON.stringify([change.kind, change.kind === 'agent' && change.role, scope]);
}

function requireReach({ store }: Project, { change, scope }: OverrideRequest): void {
  if (scope.type === 'all' || (scope.type === 'mode' && change.kind === 'pause')) return;
  const run = scope.type === 'run' ? getRun(store, scope.run) : null;
  if (run && hasEnded(run.status))
    throw new UserError('bad_input', `Run ${run.id} has ended, so it needs no override.`);
  const kind = scope.type === 'mode' ? scope.mode : run?.kind;
  if (REACH[change.kind].some((each) => each === kind)) return;
  const kinds = REACH[change.kind].join(', ');
  throw new UserError('bad_input', `This override does not apply to a ${kind} run, only to these kinds: ${kinds}.`);
}

async function requireAgent(project: Project, { role, assignment }: Change & { kind: 'agent' }): Promise<void> {
  const settings = await trustedSettings(project);
  await requireAgents({ [role]: assignment }, settings, project.paths.root);
  await proveSandboxOnce(project, { ...settings, roles: { [role]: assignment } });
}

/** What the user gives up by it, or null. */
async function weakening({ store, paths }: Project, request: OverrideRequest): Promise<string | null> {
  const { change, scope } = request;
  if (change.kind === 'soft-gates') {
    return 'Work that fails its checks will go on to the run’s branch unrepaired. Such a run ends as partial, and Espalier will not push it.';
  }
  if (change.kind === 'agent')
    return change.role === 'adviser' ? 'It will judge plans and work in the adviser’s place.' : null;
  if (change.kind !== 'autonomy' || change.level === 'manual') return null;
  if (change.level === 'autonomous') return 'The adviser may then approve plans and skip tasks without you.';

  const levels: Autonomy[] = [
    ...listRuns(store).flatMap((run) => (!hasEnded(run.status) && covers(request, run) ? run.autonomy : [])),
    ...listActiveOverrides(store).flatMap((other) => (other.change.kind === 'autonomy' ? other.change.level : [])),
    ...(scope.type === 'run' ? [] : [(await loadSettings(store, paths.root)).settings.autonomy]),
  ];
  const isRaised = levels.some((level) => AUTONOMY_LEVELS.indexOf(level) < AUTONOMY_LEVELS.indexOf(change.level));
  return isRaised ? 'Runs that ask you at every gate will repair and finish without asking.' : null;
}
