import { Command, InvalidArgumentError, Option } from 'commander';
import type { Assignment, Autonomy, Role } from '#shared/config';
import { UserError } from '#shared/errors';
import { type Change, type Scope, SCOPE_MODES, toOverrideJson } from '#shared/override';
import { withProject } from '../action.ts';
import { formatOverrides, liftOverrides, setOverride } from '../overrides.ts';
import { parseAssignment } from '../team-options.ts';

interface Options {
  run?: string;
  mode?: (typeof SCOPE_MODES)[number];
  for?: number;
  yes?: boolean;
}

const SECONDS_PER: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

export const override: Command = new Command('override')
  .description('list the active overrides, or set or lift one')
  .action((_options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const active = await session.use((api) => api.overrides());
      return { data: { overrides: active.map(toOverrideJson) }, text: formatOverrides(active) || 'None is active.' };
    }),
  );

/** Called once `override` has the program's settings, which these inherit. */
export function addOverrideCommands(): void {
  setter('pause', 'start nothing new (for 24h)').action((_options: Options, command: Command) =>
    set(command, { kind: 'pause' }),
  );
  setter('soft-gates', 'let failed checks only warn (for 2h)').action((_options: Options, command: Command) =>
    set(command, { kind: 'soft-gates' }),
  );
  setter('autonomy', 'decide gates at another level (for 24h)')
    .argument('<level>', 'manual, gated or autonomous')
    .action((level: Autonomy, _options: Options, command: Command) => set(command, { kind: 'autonomy', level }));
  setter('agent', 'give a role to another agent (for 24h)')
    .argument('<role>')
    .argument('<agent[:model]>', '', parseAssignment)
    .action((role: Role, assignment: Assignment, _options: Options, command: Command) =>
      set(command, { kind: 'agent', role, assignment }),
    );

  override
    .command('lift')
    .description('end overrides now')
    .argument('[id...]')
    .option('--all', 'every active one')
    .action((ids: string[], { all }: { all?: boolean }, command: Command) =>
      withProject(command, async ({ session }) => {
        if (!all && ids.length === 0) throw new UserError('bad_input', 'Name an override by its id, or add --all.');
        const chosen = all ? (await session.use((api) => api.overrides())).map(({ id }) => id) : ids;
        return liftOverrides(session, chosen);
      }),
    );
}

function setter(name: string, description: string): Command {
  return override
    .command(name)
    .description(description)
    .option('--run <run>', 'only this run (default: every run)')
    .addOption(new Option('--mode <mode>', 'only this kind of run').choices(SCOPE_MODES).conflicts('run'))
    .option('--for <time>', 'such as 30m, 2h or 3d', parseTime)
    .option('--yes', 'confirm one that weakens anything');
}

function parseTime(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhd])$/.exec(text.trim().toLowerCase()) ?? [];
  const seconds = Number(amount) * (SECONDS_PER[unit] ?? 0);
  if (seconds > 0) return seconds;
  throw new InvalidArgumentError('Write a time above 0 with its unit, such as 30m, 2h or 3d.');
}

function set(command: Command, change: Change): Promise<void> {
  const { run, mode, for: seconds, yes } = command.opts<Options>();
  const wider: Scope = mode === undefined ? { type: 'all' } : { type: 'mode', mode };
  const scope: Scope = run === undefined ? wider : { type: 'run', run };
  return withProject(command, ({ session }) => setOverride(session, { change, scope, seconds }, yes));
}
