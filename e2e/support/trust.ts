import { acceptCommands, readTrust } from '../../src/main/guard/trust.ts';
import { loadSettings } from '../../src/main/settings/load.ts';
import { openStore } from '../../src/main/store/open.ts';
import { projectPaths } from '../../src/main/support/paths.ts';

/** What `espalier trust` stores, without the cost of starting it for every test. */
export async function trust(root: string, data: string) {
  const store = openStore(projectPaths(root, data).database);
  try {
    acceptCommands(store, readTrust(store, (await loadSettings(store, root)).settings).fingerprint);
  } finally {
    store.$client.close();
  }
}
