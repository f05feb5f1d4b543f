import { Command } from 'commander';
import { ROLES } from '#shared/config';
import { UserError } from '#shared/errors';
import type { Roles } from '#shared/team';
import { withProject } from '../action.ts';
import { describeRun } from '../follow.ts';
import { withRoleOptions } from '../team-options.ts';

export const assign: Command = withRoleOptions(new Command('assign'))
  .description('give a run’s role to another agent from its next job on, or back to its `default`')
  .argument('<run>')
  .action((run: string, roles: Roles, command: Command) =>
    withProject(command, async ({ session }) => {
      if (Object.keys(roles).length === 0) {
        throw new UserError('bad_input', `Name a role and its agent: espalier assign ${run} --worker codex`);
      }
      for (const role of ROLES) {
        const chosen = roles[role];
        if (!chosen) continue;
        const assignment = chosen.agent === 'default' ? null : chosen;
        await session.use((api) => api.assignRole({ run, role, assignment }));
      }
      return describeRun(await session.use((api) => api.getRun({ run })));
    }),
  );
