// Ways into a run's work. Where it has no lane any more, a visit gives it one: a direct run from its latest commit.
import pLimit from 'p-limit';
import type { Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import type { OpenedLane, Visit, WorkName } from '#shared/review';
import { hasEnded } from '#shared/run';
import { headline } from '#shared/text';
import { DIRECT_LANE, type DirectInput } from '../../direct/context.ts';
import { resolveCommit } from '../../git/refs.ts';
import { acceptCommands, readTrust } from '../../guard/trust.ts';
import { changeLane, getLane, type Lane, type Project, toLane } from '../../lanes/lane.ts';
import { launchInLane, shellLaunch } from '../../lanes/launch.ts';
import { isPresent, openLaneAt, reopenLane } from '../../lanes/open.ts';
import { createRun } from '../../runs/create.ts';
import { discardRun } from '../../runs/discard.ts';
import { summarise } from '../../runs/views.ts';
import { loadSettings, readConfigFile, saveTryCommand } from '../../settings/load.ts';
import { proposeConfig } from '../../settings/propose.ts';
import { listLanes } from '../../store/lanes.ts';
import { listRuns, type RunListing } from '../../store/runs.ts';
import { newId } from '../../support/ids.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { trustedSettings } from './project.ts';
import { userName } from './runs.ts';
import { findWork } from './work.ts';

// So that a double click opens one lane.
const oneAtATime = pLimit(1);

const TITLES: Record<Visit['purpose'], string> = { try: 'Try', shell: 'Shell', edit: 'Edit' };

type Method = 'openLane' | 'openShell' | 'tryCommand' | 'tryRun' | 'checkoutCommand' | 'discard';

export const visitHandlers: Handlers<Method> = {
  openLane: (context, name) =>
    oneAtATime(async () => describeLane(context, name, await findLane(context, name, 'edit'))),

  openShell: (context, name) =>
    oneAtATime(async () => {
      const lane = await findLane(context, name, 'shell');
      const opened = describeLane(context, name, lane);
      return { ...opened, terminal: opened.isVisit ? null : await startShell(context, lane) };
    }),

  tryCommand: async ({ project: { store, paths } }) => ({
    command: (await loadSettings(store, paths.root)).settings.try,
    proposed: proposeConfig(paths.root).try ?? null,
  }),

  tryRun: (context, { command, ...name }) =>
    oneAtATime(async () => {
      const { project, runner } = context;
      const to = requireCommit(context, name);
      const settings = await trustedSettings(project);
      const app = command ?? settings.try ?? refuseWithoutCommand(project);
      if (command) await keepCommand(project, command);

      for (const { id, base } of openVisits(project, name, 'try')) {
        const isSame = base === to && (runner.inspect(id).run.input as DirectInput).app === app;
        if (isSame) return runner.attend(id).then(() => summarise(project, runner, id));
        await runner.stop(id, await userName(context));
      }
      await clearFailedTries(context, name.run);
      const { run } = await startVisit(context, name, 'try', settings, app);
      return summarise(project, runner, run);
    }),

  checkoutCommand: async (context, name) => {
    const { branch } = context.runner.inspect(name.run).run;
    const to = requireCommit(context, name);
    const isOnBranch = (await resolveCommit(context.project.paths.root, `refs/heads/${branch}`)) === to;
    return isOnBranch ? `git switch ${branch}` : `git switch --detach ${to}`;
  },

  discard: async (context, { run: id }) => {
    const { project, runner } = context;
    const who = await userName(context);
    const apps = listRuns(project.store).filter(({ visit }) => visit?.run === id && visit.purpose === 'try');
    for (const each of [id, ...apps.map((app) => app.id)]) await runner.stop(each, who);

    await clearFailedTries(context, id);

    const { run, progress } = runner.inspect(id);
    const discarded = await discardRun(project, run, progress.tip);
    runner.recordUserDecision(id, {
      gate: 'run',
      subject: run.title,
      option: 'discard',
      who,
      why: 'Discarded the run.',
    });
    context.announce(id);
    return discarded;
  },
};

/** Without one, the user would be trying the base and taking it for the work. */
function requireCommit(context: HandlerContext, name: WorkName): string {
  const { from, to } = findWork(context, name);
  if (from !== to) return to;
  if (name.task) throw new UserError('bad_input', `${name.task} has committed no change.`);
  throw new UserError('bad_input', 'This run has no work at its tip. Name a task or a hypothesis that has a commit.');
}

async function findLane(context: HandlerContext, name: WorkName, purpose: Visit['purpose']): Promise<Lane> {
  const { project, runner } = context;
  const { to } = findWork(context, name);
  const lanes = listLanes(project.store, name.run).map((row) => toLane(project, row));
  const isDirect = runner.inspect(name.run).run.kind === 'direct';
  const holdsIt = (lane: Lane): boolean => (name.task ? lane.task === name.task : isDirect);
  const own = lanes.findLast((lane) => holdsIt(lane) && !lane.engineOnly && isPresent(lane));
  if (own) return own;

  const visit = openVisits(project, name, purpose).find(({ base }) => base === to);
  if (!visit) {
    const settings = await trustedSettings(project);
    // An editor opens at once, and what is edited while setup runs would be taken for setup's, and undone.
    const bare = purpose === 'edit' ? { setup: null, copy: [], services: null } : {};
    return startVisit(context, name, purpose, { ...settings, ...bare });
  }
  const lane = await reopenLane(project, visit.id, DIRECT_LANE);
  await runner.attend(visit.id);
  return lane;
}

function describeLane({ project, runner }: HandlerContext, name: WorkName, lane: Lane): OpenedLane {
  return { run: summarise(project, runner, lane.run), path: lane.path, isVisit: lane.run !== name.run };
}

async function startShell({ project, runner }: HandlerContext, lane: Lane): Promise<string> {
  if (lane.shell && (await project.terminals.isAlive(lane.shell))) return lane.shell;
  const shell = newId('t', 6);
  changeLane(project, lane, { shell });
  await launchInLane(project, lane, runner.inspect(lane.run).run.settings, shellLaunch(shell));
  return shell;
}

/** An app that failed stays listed, for its output, until it is of no more use. */
async function clearFailedTries({ project, runner, announce }: HandlerContext, run: string): Promise<void> {
  for (const { id, base, visit, status, discardedAt } of listRuns(project.store)) {
    if (visit?.run !== run || visit.purpose !== 'try' || status !== 'partial' || discardedAt !== null) continue;
    await discardRun(project, runner.inspect(id).run, base);
    announce(id);
  }
}

function openVisits({ store }: Project, { run, task }: WorkName, purpose: Visit['purpose']): RunListing[] {
  return listRuns(store).filter(
    ({ visit, status }) =>
      !hasEnded(status) && visit?.run === run && visit.task === (task ?? null) && visit.purpose === purpose,
  );
}

async function startVisit(
  context: HandlerContext,
  name: WorkName,
  purpose: Visit['purpose'],
  settings: Settings,
  app?: string,
): Promise<Lane> {
  const { project, runner } = context;
  // A visit's services run outside the sandbox, from its own commit.
  if (runner.inspect(name.run).run.kind === 'pull')
    throw new UserError('bad_input', 'A babysit run has no lane to visit. Check out its branch instead.');
  const subject = headline(name.task ?? runner.inspect(name.run).run.title, 200);
  const title = `${TITLES[purpose]}: ${subject}`;
  const input: DirectInput = { agent: null, app, requests: [] };
  const visit: Visit = { run: name.run, task: name.task ?? null, purpose };
  const base = findWork(context, name).to;
  const id = await createRun(project, {
    kind: 'direct',
    title,
    input,
    settings: { ...settings, roles: {} },
    base,
    visit,
  });
  // Opened here, so that the caller has its folder and its ports at once. The run finds it there.
  await openLaneAt(project, id, { name: DIRECT_LANE, title: app ?? title, at: base }).finally(() => runner.attend(id));
  return getLane(project, id, DIRECT_LANE);
}

/** The settings were trusted a moment ago, and the user has just typed this. */
async function keepCommand({ store, paths }: Project, command: string): Promise<void> {
  if ((await readConfigFile(paths.root))?.try !== undefined) return;
  const { settings } = await loadSettings(store, paths.root);
  if (!readTrust(store, settings).trusted) return;
  await saveTryCommand(store, paths.root, command);
  acceptCommands(store, readTrust(store, { ...settings, try: command }).fingerprint);
}

function refuseWithoutCommand({ paths }: Project): never {
  const example = proposeConfig(paths.root).try ?? 'npm start';
  throw new UserError(
    'bad_input',
    `Espalier does not know how to start this project’s app. Give --command '${example}', or set \`try\` in .espalier/config.yaml.`,
  );
}
