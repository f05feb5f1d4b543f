import { Command } from 'commander';
import { UserError } from '#shared/errors';
import type { LaneView, RunDetail } from '#shared/run';
import { withProject } from '../action.ts';
import { describeRun, follow } from '../follow.ts';
import type { Result } from '../output.ts';
import type { Session } from '../session.ts';
import { attachTerminal, requireTerminal } from '../terminal.ts';

export const attach: Command = new Command('attach')
  .description('watch and type into a lane’s terminal; Ctrl-] leaves it running')
  .argument('<run>')
  .argument('[lane]', 'a lane’s or a task’s name (default: the one that needs you, or the only one)')
  .action((run: string, name: string | undefined, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      requireTerminal();
      await session.use((api) => api.attend({ run }));
      return attachToLane(session, await session.use((api) => api.getRun({ run })), name);
    }),
  );

export async function attachToLane(session: Session, detail: RunDetail, name?: string): Promise<Result> {
  const run = detail.run.id;
  const left = await attachTerminal(session, chooseLane(detail, name).terminal ?? '');
  // A direct run ends with its terminal.
  if (left === 'ended' && detail.run.kind === 'direct') return follow(session, (api) => api.attend({ run }));
  return describeRun(await session.use((api) => api.getRun({ run })));
}

function chooseLane({ run, lanes }: RunDetail, name: string | undefined): LaneView {
  const usable = lanes.filter(({ open, terminal }) => open && terminal);
  const wanted = name ?? run.dossiers.find(({ lane }) => lane)?.lane ?? (usable.length === 1 ? usable[0]?.name : null);
  const lane = usable.find((candidate) => candidate.name === wanted || (wanted && candidate.task === wanted));
  if (lane) return lane;
  const names = usable.map((candidate) => candidate.name).join(', ');
  throw new UserError(
    'not_found',
    names ? `Name one of this run’s lanes: ${names}.` : 'This run has no terminal open.',
  );
}
