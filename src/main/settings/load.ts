import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { SettingsView } from '#shared/api';
import { type Config, configSchema, type Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import { NO_GRANTS } from '#shared/guard';
import { PULL_DEFAULTS } from '#shared/pull-config';
import type { Store } from '../store/open.ts';
import { getPreference, setPreference } from '../store/preferences.ts';
import { checkShape, listProblems, readTypedFile } from '../support/typed-file.ts';
import { loadProfileSettings } from './languages.ts';
import { proposeConfig } from './propose.ts';
import { savedTeam, signedOutAgents } from './team.ts';

const DEFAULTS = { concurrency: 4, timeouts: { check: 30 * 60, job: 60 * 60, start: 30, silence: 20 * 60 } };

/** The config file wins over the answer saved in the window, key by key. With neither, a proposal. */
export async function loadSettings(store: Store, root: string): Promise<Pick<SettingsView, 'source' | 'settings'>> {
  const file = await readConfigFile(root);
  const saved = readSaved(store);
  const config = file ? { ...saved, ...file } : (saved ?? proposeConfig(root));
  const team = savedTeam(store);
  const settings = withDefaults({ ...team, ...config, roles: { ...team.roles, ...config.roles } });
  return {
    source: file ? 'file' : saved ? 'saved' : 'proposed',
    settings: { ...settings, ...(await loadProfileSettings(root)), signedOut: signedOutAgents(store) },
  };
}

export function saveConfig(store: Store, config: unknown): void {
  setPreference(store, 'saved-config', JSON.stringify(parseConfig(config, 'The settings')));
}

/** Changes no other setting. */
export async function saveTryCommand(store: Store, root: string, command: string): Promise<void> {
  const others = readSaved(store) ?? ((await readConfigFile(root)) ? {} : proposeConfig(root));
  saveConfig(store, { ...others, try: command });
}

function readSaved(store: Store): Config | undefined {
  const text = getPreference(store, 'saved-config');
  return text === undefined ? undefined : JSON.parse(text);
}

export async function readConfigFile(root: string): Promise<Config | null> {
  const folder = join(root, '.espalier');
  const names = (await readdir(folder).catch(() => [])).filter((name) => /^config\.ya?ml$/i.test(name));
  if (names.length > 1) throw new UserError('bad_config', `${folder} has both ${names.join(' and ')}. Keep one.`);
  if (!names[0]) return null;
  const path = join(folder, names[0]);
  return parseConfig((await readTypedFile(path, 'bad_config')) ?? {}, path);
}

function parseConfig(value: unknown, source: string): Config {
  const checked = checkShape(configSchema, value, (path) => (path.length > 0 ? `\`${path.join('.')}\`` : 'The file'));
  if (checked.ok) return checked.value;
  throw new UserError('bad_config', `${source} cannot be used:\n${listProblems(checked.problems)}`);
}

function withDefaults(config: Config): Settings {
  const { enabled, ...grants } = config.sandbox ?? { enabled: true, ...NO_GRANTS };
  return {
    autonomy: config.autonomy ?? 'gated',
    concurrency: config.concurrency ?? DEFAULTS.concurrency,
    setup: config.setup || null,
    try: config.try || null,
    copy: config.copy ?? [],
    checks: Object.entries(config.checks ?? {}).map(([name, check]) => ({ name, ...check })),
    timeouts: { ...DEFAULTS.timeouts, ...config.timeouts },
    budget: config.budget,
    services: config.services ?? null,
    pulls: { ...PULL_DEFAULTS, ...config.pulls },
    issues: config.issues,
    sandbox: { enabled, grants, declined: [] },
    agents: config.agents ?? {},
    roles: config.roles ?? {},
    degradedAdviserPasses: config.degraded_adviser_passes,
  };
}
