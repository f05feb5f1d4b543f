import { Command } from 'commander';
import { toRunJson } from '#shared/report';
import { appUrl } from '#shared/review';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { printProgress } from '../output.ts';
import { taskOption } from '../task-option.ts';
import { isInTerminal } from '../terminal.ts';
import { attachToLane } from './attach.ts';
import { awaitSession } from './direct.ts';

export const tryIt: Command = new Command('try')
  .description('run the project’s app in a lane, at a run’s latest commit')
  .argument('<run>')
  .option('--command <line>', 'what starts the app, on $PORT (default: `try` in the settings)')
  .addOption(taskOption())
  .action((run: string, options: { task?: string; command?: string }, command: Command) =>
    withProject(command, async ({ session }) => {
      const { id } = await session.use((api) => api.tryRun({ run, ...options }));
      printProgress(`Preparing the lane of run ${id}.`);
      const detail = await awaitSession(session, id);
      const [lane] = detail.lanes;
      if (!lane || detail.run.status !== 'running') return follow(session, (api) => api.attend({ run: id }));

      const url = appUrl(lane.port);
      const text = `The app is starting at ${url}\nEnd it with: espalier stop ${id}`;
      if (!isInTerminal()) return { data: { ...toRunJson(detail.run), url }, text };
      printProgress(text);
      return attachToLane(session, detail);
    }),
  );
