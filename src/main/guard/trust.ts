// A repository's settings run commands, so the user sees and accepts them first, and again when they change.
import { createHash } from 'node:crypto';
import type { SettingsView } from '#shared/api';
import type { Settings } from '#shared/config';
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

function listCommands({ setup, copy, checks, agents }: Settings): Trust['commands'] {
  return [
    ...(setup ? [{ label: 'setup', command: setup }] : []),
    ...copy.map((path) => ({ label: 'copy', command: path })),
    ...checks.map(({ name, run, cwd }) => ({ label: `check ${name}${cwd ? ` (in ${cwd})` : ''}`, command: run })),
    ...Object.entries(agents).map(([name, { command }]) => ({
      label: `agent ${name}`,
      command: command.map((word) => (/^[\w./=:@-]+$/.test(word) ? word : JSON.stringify(word))).join(' '),
    })),
  ];
}
