import { hasEnded, type RunSummary } from '#shared/run';
import { requireAgent } from '../../agents/registry.ts';
import type { DirectInput } from '../../direct/context.ts';
import { readUserName } from '../../git/identity.ts';
import { createRun } from '../../runs/create.ts';
import { detail, summarise, summariseAll } from '../../runs/views.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { trustedSettings } from './project.ts';

type Method = 'startDirect' | 'listRuns' | 'busyRuns' | 'getRun' | 'attend' | 'pause' | 'resume' | 'stop' | 'decide';

export const runHandlers: Handlers<Method> = {
  listRuns: ({ project, runner }) => summariseAll(project, runner),
  busyRuns: async (context) => {
    const runs = summariseAll(context.project, context.runner).filter(({ status }) => !hasEnded(status));
    const busy = await Promise.all(runs.map((run) => isBusy(context, run)));
    return runs.filter((_run, index) => busy[index]).map(({ id }) => id);
  },
  getRun: ({ project, runner }, { run }) => detail(project, runner, run),
  attend: (context, { run }) => after(context, run, context.runner.attend(run)),
  pause: (context, { run }) => after(context, run, context.runner.pause(run)),
  resume: (context, { run }) => after(context, run, context.runner.resume(run)),
  stop: async (context, { run }) => after(context, run, context.runner.stop(run, await userName(context))),

  decide: async (context, { dossier, option, note = '' }) => {
    const run = await context.runner.decide(dossier, { option, note }, await userName(context));
    return summarise(context.project, context.runner, run);
  },

  startDirect: async (context, { agent, title, base, snapshot }) => {
    const { project, runner } = context;
    const settings = await trustedSettings(project);
    if (agent !== undefined) await requireAgent(agent, settings, project.paths.root);
    const input: DirectInput = { agent: agent === undefined ? null : { agent }, requests: [] };
    const run = await createRun(project, {
      kind: 'direct',
      title: title ?? `${agent ?? 'Shell'} session`,
      input,
      settings: { ...settings, roles: input.agent ? { worker: input.agent } : {} },
      base,
      snapshot,
    });
    return after(context, run, runner.attend(run));
  },
};

async function isBusy({ project, runner }: HandlerContext, { id, status }: RunSummary): Promise<boolean> {
  if (status === 'running') return true;
  const { lanes, gates } = detail(project, runner, id);
  const users = [...lanes.filter(({ open }) => open), ...gates.filter(({ outcome }) => outcome === 'running')];
  const terminals = users.flatMap(({ terminal }) => terminal ?? []);
  return (await Promise.all(terminals.map((terminal) => project.terminals.isAlive(terminal)))).includes(true);
}

/** The run, once something has been done to it. */
export async function after(
  { project, runner }: HandlerContext,
  run: string,
  done: Promise<void>,
): Promise<RunSummary> {
  await done;
  return summarise(project, runner, run);
}

export function userName({ project }: HandlerContext): Promise<string> {
  return readUserName(project.paths.root);
}
