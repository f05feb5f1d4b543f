// What Copilot CLI finds in a lane's home: a copy of the user's settings, and no login that can push.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { userHome } from '../guard/sandbox/places.ts';
import type { AgentHome } from './adapter.ts';
import { readSettings, refill, withoutSecrets } from './settings-copy.ts';

const COPIED = ['copilot-instructions.md', 'instructions', 'skills', 'agents', 'hooks'];
const LEFT_OUT = ['mcpServers', 'enabledPlugins', 'telemetry', 'sandbox', 'disableAllHooks', 'disabledHooks'];
const PROVIDER = /^(COPILOT_(GH_HOST|MODEL|AUTO_TIER|OFFLINE|PROVIDER_\w+)|GH_HOST)$/;
const KEPT_STATE = /^(firstLaunchAt|appTipShown)$/;

export const copilotHome: AgentHome = {
  admits: (variable) => PROVIDER.test(variable) || (variable === 'COPILOT_GITHUB_TOKEN' && hasNarrowToken()),

  mounts: (home) => [{ path: join(home, '.agents', 'skills'), access: 'read' }],

  lacksLogin(sandboxed) {
    const { COPILOT_PROVIDER_BASE_URL: provider, COPILOT_GITHUB_TOKEN, GH_TOKEN, GITHUB_TOKEN } = process.env;
    if (provider || hasNarrowToken()) return false;
    if (sandboxed) return true;
    const { lastLoggedInUser } = readSettings(join(copilotFolder(userHome()), 'config.json'));
    return !(lastLoggedInUser || COPILOT_GITHUB_TOKEN || GH_TOKEN || GITHUB_TOKEN);
  },

  async seed(home, laneHome, trustedFolders) {
    const from = copilotFolder(home);
    const settings = withoutSecrets(readSettings(join(from, 'settings.json')), LEFT_OUT);
    const state = Object.entries(readSettings(join(from, 'config.json'))).filter(([key]) => KEPT_STATE.test(key));
    const to = await refill(laneHome, '.copilot', from, COPIED);
    await writeFile(join(to, 'settings.json'), JSON.stringify(settings));
    await writeFile(join(to, 'config.json'), JSON.stringify({ ...Object.fromEntries(state), trustedFolders }), {
      mode: 0o600,
    });
  },
};

/** Copilot's own login, `GH_TOKEN` and `GITHUB_TOKEN` can push. Only a fine-grained token can be made so that it cannot. */
function hasNarrowToken(): boolean {
  return process.env.COPILOT_GITHUB_TOKEN?.startsWith('github_pat_') === true;
}

export function copilotFolder(home: string): string {
  return process.env.COPILOT_HOME || join(home, '.copilot');
}
