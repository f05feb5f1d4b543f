import { Command } from 'commander';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';
import { EXIT } from '../output.ts';

export const doctor: Command = new Command('doctor')
  .description('check git, the sandbox, the agents and their logins')
  .action((_options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const checks = await session.use((api) => api.doctor());
      const rows = checks.flatMap(({ name, ok, detail, remedy }) => [
        [ok ? '✓' : '✗', name, detail],
        ...(remedy ? [['', '', remedy]] : []),
      ]);
      return {
        data: { checks },
        text: columns(rows),
        exitCode: checks.every(({ ok }) => ok) ? EXIT.done : EXIT.failed,
      };
    }),
  );
