// A repository's settings run commands, so the user sees and accepts them first, and again when they change.
import { createHash } from 'node:crypto';
import type { SettingsView } from '#shared/api';
import type { Settings } from '#shared/config';
import { describeGrants } from '#shared/guard';
import { profileCommands } from '#shared/profiles';
import type { Store } from '../store/open.ts';
import { getPreference, setPreference } from '../store/preferences.ts';

type Trust = Pick<SettingsView, 'commands' | 'fingerprint' | 'trusted'>;

export function readTrust(store: Store, settings: Settings): Trust {
  const commands = listCommands(settings);
  const fingerprint = createHash('sha256').update(JSON.stringify(commands)).digest('hex');
  const trusted = commands.length === 0 || getPreference(store, 'trusted-commands') === fingerprint;
  return { commands, fingerprint, trusted };
}

export function acceptCommands(store: Store, fingerprint: string): void {
  setPreference(store, 'trusted-commands', fingerprint);
}

function listCommands(settings: Settings): Trust['commands'] {
  const { autonomy, setup, try: app, copy, checks, services, pulls, sandbox, agents } = settings;
  return [
    ...(setup ? [{ label: 'setup', command: setup }] : []),
    ...(app ? [{ label: 'try', command: app }] : []),
    ...copy.map((path) => ({ label: 'copy', command: path })),
    ...checks.map(({ name, run, cwd }) => ({ label: `check ${name}${cwd ? ` (in ${cwd})` : ''}`, command: run })),
    ...profileCommands(settings),
    ...Object.entries({ up: services?.up, down: services?.down }).flatMap(([name, command]) =>
      command ? [{ label: `services ${name} (outside the sandbox)`, command }] : [],
    ),
    ...Object.entries(services?.env ?? {}).map(([name, value]) => ({
      label: 'services set',
      command: `${name}=${value}`,
    })),
    ...[...pulls.bots, ...pulls.maintainers].map((login) => ({ label: 'a fix may be started by', command: login })),
    ...(autonomy === 'autonomous'
      ? [{ label: 'autonomy', command: 'autonomous: a plan may start without your approval' }]
      : []),
    ...(sandbox.enabled ? [] : [{ label: 'sandbox', command: 'off' }]),
    ...describeGrants(sandbox.grants).map((command) => ({ label: 'the sandbox may', command })),
    ...Object.entries(agents).map(([name, { command, env = [] }]) => ({
      label: `agent ${name}${env.length > 0 ? ` (given ${env.join(', ')})` : ''}`,
      command: command.map((word) => (/^[\w./=:@-]+$/.test(word) ? word : JSON.stringify(word))).join(' '),
    })),
  ];
}
