import { Command } from 'commander';
import { withProject } from '../action.ts';
import { describeRun } from '../follow.ts';
import { printProgress } from '../output.ts';
import { taskOption } from '../task-option.ts';
import { attachTerminal, requireTerminal } from '../terminal.ts';
import { attachWhenOpen } from './direct.ts';

export const shell: Command = new Command('shell')
  .description('open your shell in a task’s lane, or in a new lane at a run’s latest commit')
  .argument('<run>')
  .addOption(taskOption())
  .action((run: string, { task }: { task?: string }, command: Command) =>
    withProject(command, async ({ session }) => {
      requireTerminal();
      const { run: holder, path, terminal } = await session.use((api) => api.openShell({ run, task }));
      printProgress(`Opening a shell in ${path}. Ctrl-] leaves it running.`);
      if (!terminal) return attachWhenOpen(session, holder.id);
      await attachTerminal(session, terminal);
      return describeRun(await session.use((api) => api.getRun({ run })));
    }),
  );
