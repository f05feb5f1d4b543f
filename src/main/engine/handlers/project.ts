import { basename } from 'node:path';
import type { SettingsView } from '#shared/api';
import type { Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import { profileCommands } from '#shared/profiles';
import { examine } from '../../doctor/examine.ts';
import { listBranches } from '../../git/refs.ts';
import { readStatus } from '../../git/status.ts';
import { acceptCommands, readTrust } from '../../guard/trust.ts';
import type { Project } from '../../lanes/lane.ts';
import { revokeGrants, savedGrants } from '../../settings/grants.ts';
import { loadSettings, saveConfig } from '../../settings/load.ts';
import { sandboxState, withSandbox } from '../../settings/sandbox.ts';
import type { Handlers } from './context.ts';

const MAX_LISTED_FILES = 200;
const CHANGED = 'The commands have changed since they were shown. Look at them again.';

export const projectHandlers: Handlers<'checkout' | 'settings' | 'trust' | 'saveSettings' | 'revokeGrants' | 'doctor'> =
  {
    checkout: async ({ project }) => {
      const { root } = project.paths;
      const [status, branches] = await Promise.all([readStatus(root, 'folders'), listBranches(root)]);
      const files = [...status.changed, ...status.untracked];
      return {
        name: basename(root),
        root,
        branch: status.branch,
        head: status.head,
        branches: branches.filter((branch) => !branch.startsWith('espalier-lane/')),
        uncommitted: { files: files.slice(0, MAX_LISTED_FILES), total: files.length },
      };
    },

    settings: ({ project }) => viewSettings(project),

    doctor: ({ project }) => examine(project),

    revokeGrants: ({ project }) => {
      revokeGrants(project.store);
      return viewSettings(project);
    },

    trust: async ({ project }, { fingerprint }) => {
      const view = await viewSettings(project);
      if (view.fingerprint !== fingerprint) {
        throw new UserError('untrusted', CHANGED);
      }
      acceptCommands(project.store, fingerprint);
      return { ...view, trusted: true };
    },

    saveSettings: async ({ project }, { setup, try: app, copy, checks, services, fingerprint }) => {
      const shown = await viewSettings(project);
      if (shown.source === 'file') {
        throw new UserError('bad_input', 'This project’s commands come from .espalier/config.yaml. Change them there.');
      }
      if (new Set(checks.map(({ name }) => name)).size < checks.length) {
        throw new UserError('bad_input', 'Two checks have the same name. Rename one.');
      }
      // Saving accepts the commands that the form only shows, too.
      const hasOthers = services || profileCommands(shown.settings).length > 0;
      if (hasOthers && shown.fingerprint !== fingerprint) throw new UserError('untrusted', CHANGED);
      saveConfig(project.store, {
        services: services ? shown.settings.services : null,
        setup,
        try: app,
        copy,
        checks: Object.fromEntries(checks.map(({ name, run }) => [name, run])),
      });
      const view = await viewSettings(project);
      acceptCommands(project.store, view.fingerprint);
      return { ...view, trusted: true };
    },
  };

/** The settings for a new run. */
export async function trustedSettings({ store, paths }: Project): Promise<Settings> {
  const { source, settings } = await loadSettings(store, paths.root);
  if (readTrust(store, settings).trusted) return withSandbox(store, settings);
  const what =
    source === 'proposed'
      ? 'Espalier has proposed setup and check commands for this project'
      : 'This project’s settings run commands that are new or have changed';
  throw new UserError('untrusted', `${what}. Run \`espalier trust\` to see and accept them.`);
}

async function viewSettings({ store, paths }: Project): Promise<SettingsView> {
  const { source, settings } = await loadSettings(store, paths.root);
  return {
    source,
    settings,
    ...readTrust(store, settings),
    sandbox: await sandboxState(settings),
    granted: savedGrants(store),
  };
}
