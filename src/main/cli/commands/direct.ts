import { once } from 'node:events';
import { Command } from 'commander';
import type { RunDetail } from '#shared/run';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { printProgress, type Result } from '../output.ts';
import type { Session } from '../session.ts';
import { requireTerminal } from '../terminal.ts';
import { attachToLane } from './attach.ts';

interface Options {
  title?: string;
  base?: string;
  snapshot?: boolean;
}

export const direct: Command = new Command('direct')
  .description('drive an agent or a shell in a lane of its own; when it exits, its work goes on a branch')
  .argument('[agent]', 'default: your shell')
  .option('--title <text>', 'names the run, its branch and its commit')
  .option('--base <ref>', 'the branch or commit to start from (default: the one checked out)')
  .option('--snapshot', 'start from a snapshot of your uncommitted files')
  .action((agent: string | undefined, options: Options, command: Command) =>
    withProject(command, async ({ session }) => {
      requireTerminal();
      const { id: run } = await session.use((api) => api.startDirect({ agent, ...options }));
      printProgress(`Preparing the lane of run ${run}. Ctrl-] leaves it running.`);
      return attachWhenOpen(session, run);
    }),
  );

export async function attachWhenOpen(session: Session, run: string): Promise<Result> {
  const detail = await awaitSession(session, run);
  return detail.run.status === 'running'
    ? attachToLane(session, detail)
    : follow(session, (api) => api.attend({ run }));
}

/** Carries a direct run on until its terminal is there, or it cannot get that far. */
export function awaitSession(session: Session, run: string): Promise<RunDetail> {
  return session.use(async (api, gone) => {
    await api.attend({ run });
    for (;;) {
      const changed = once(session.events, 'runChanged');
      const now = await api.getRun({ run });
      const isOpen = now.lanes.some(({ terminal }) => terminal && !terminal.endsWith('-setup'));
      if (isOpen || now.run.status !== 'running') return now;
      await Promise.race([changed, gone]);
    }
  });
}
