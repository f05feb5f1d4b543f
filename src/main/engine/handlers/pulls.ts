import type { BoardRow, pullInputs } from '#shared/api/pulls';
import { UserError } from '#shared/errors';
import { hasEnded } from '#shared/run';
import { assembleTeam } from '../../agents/roles.ts';
import { proveSandboxOnce } from '../../doctor/examine.ts';
import { connectGitHub, type GitHub } from '../../forge/github/connect.ts';
import { listOwnPulls, readPull } from '../../forge/github/pulls.ts';
import type { Project } from '../../lanes/lane.ts';
import { parsePullNumber } from '../../pulls/address.ts';
import { listAncestors } from '../../pulls/github/stack.ts';
import { createCycle, type NewCycle, requireOwnOpenPull } from '../../pulls/start.ts';
import { summarise } from '../../runs/views.ts';
import { loadSettings } from '../../settings/load.ts';
import { sandboxState } from '../../settings/sandbox.ts';
import { findLatestPullRun, listLatestPullRuns } from '../../store/pulls.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { trustedSettings } from './project.ts';

const MAX_ENDED_ON_BOARD = 20;

/** Starts take turns, so that two at once cannot both find that a pull request has no cycle. */
const starting: WeakMap<Project, Promise<unknown>> = new WeakMap();

export const pullHandlers: Handlers<keyof typeof pullInputs> = {
  startBabysit: async (context, { pull: typed, until = 'merged', stack }) => {
    const { project, runner } = context;
    const github = await connectGitHub(project);
    const pull = await readPull(github, parsePullNumber(String(typed), github.server.host, github.repo));
    const ancestors = await listAncestors(github, pull);
    const start = async (): Promise<string> => {
      for (const [index, below] of [...ancestors.entries()].toReversed()) {
        const open = findOpenCycle(project, below.number);
        if (open) await runner.attend(open);
        else if (stack)
          await startCycle(context, github, { pull: below, ancestors: ancestors.slice(index + 1), until });
      }
      return startCycle(context, github, { pull, ancestors, until });
    };
    const started = (starting.get(project) ?? Promise.resolve()).then(start, start);
    starting.set(project, started);
    return summarise(project, runner, await started);
  },

  pullBoard: ({ project, runner }) => {
    const latest = listLatestPullRuns(project.store);
    const watched = latest.filter(({ status }) => !hasEnded(status));
    const ended = latest.filter(({ status }) => hasEnded(status)).slice(0, MAX_ENDED_ON_BOARD);
    return [...watched, ...ended].flatMap(({ id }): BoardRow[] => {
      const { progress } = runner.inspect(id);
      const run = summarise(project, runner, id);
      if (progress.kind !== 'pull' || !run.listed) return [];
      const { number, url, branch, baseBranch, status, cycle, fixes, maxFixes, parent, remaining } = progress;
      return [{ run, number, url, branch, baseBranch, status, cycle, fixes, maxFixes, parent, remaining }];
    });
  },

  ownPulls: async ({ project }) => {
    const pulls = await listOwnPulls(await connectGitHub(project));
    return pulls.map(({ number, url, title }) => ({ number, url, title }));
  },
};

function findOpenCycle({ store }: Project, number: number): string | undefined {
  const latest = findLatestPullRun(store, number);
  return latest && !hasEnded(latest.status) ? latest.id : undefined;
}

/** A pull request that has a cycle keeps it, and its count of fixes. */
async function startCycle(
  { project, runner }: HandlerContext,
  github: GitHub,
  request: Omit<NewCycle, 'settings' | 'worker'>,
): Promise<string> {
  const run = findOpenCycle(project, request.pull.number) ?? (await create(project, github, request));
  await runner.attend(run);
  return run;
}

async function create(
  project: Project,
  github: GitHub,
  request: Omit<NewCycle, 'settings' | 'worker'>,
): Promise<string> {
  await requireOwnOpenPull(project, github, request.pull);
  const settings = await trustedSettings(project);
  if (!settings.sandbox.enabled) {
    const sandbox = await sandboxState((await loadSettings(project.store, project.paths.root)).settings);
    const why = sandbox.on ? '' : `${sandbox.why} ${sandbox.remedy}`;
    throw new UserError('untrusted', `Babysitting acts on what others write, so it runs only in the sandbox. ${why}`);
  }
  const { worker } = await assembleTeam(settings, project.paths.root);
  await proveSandboxOnce(project, { ...settings, roles: { worker } });
  return createCycle(project, github, { ...request, settings, worker });
}
