// What Copilot CLI finds in a lane's home: a copy of the user's settings, and their login.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AgentHome } from './adapter.ts';
import { readSettings, refill, withoutSecrets } from './settings-copy.ts';

const COPIED = ['copilot-instructions.md', 'instructions', 'skills', 'agents', 'hooks'];
const LEFT_OUT = ['mcpServers', 'enabledPlugins', 'telemetry', 'sandbox', 'disableAllHooks', 'disabledHooks'];
// Copilot would also take `GH_TOKEN` and `GITHUB_TOKEN`, but those are the user's right to push.
const LOGIN = /^(COPILOT_(GITHUB_TOKEN|GH_HOST|MODEL|AUTO_TIER|OFFLINE|PROVIDER_\w+)|GH_HOST)$/;
// The tokens are there only on a machine with no keychain.
const KEPT_STATE = /^((copilot|auth)Tokens|loggedInUsers|lastLoggedInUser|firstLaunchAt|appTipShown)$/;

export const copilotHome: AgentHome = {
  admits: (variable) => LOGIN.test(variable),

  mounts: (userHome) => [
    { path: join(userHome, '.agents', 'skills'), access: 'read' },
    // On macOS the login is in the Keychain.
    { path: join(userHome, 'Library', 'Keychains'), access: 'read' },
  ],

  async seed(userHome, laneHome, trustedFolders) {
    const from = copilotFolder(userHome);
    const settings = withoutSecrets(readSettings(join(from, 'settings.json')), LEFT_OUT);
    const state = Object.entries(readSettings(join(from, 'config.json'))).filter(([key]) => KEPT_STATE.test(key));
    const to = await refill(laneHome, '.copilot', from, COPIED);
    await writeFile(join(to, 'settings.json'), JSON.stringify(settings));
    await writeFile(join(to, 'config.json'), JSON.stringify({ ...Object.fromEntries(state), trustedFolders }), {
      mode: 0o600,
    });
  },
};

export function copilotFolder(userHome: string): string {
  return process.env.COPILOT_HOME || join(userHome, '.copilot');
}
