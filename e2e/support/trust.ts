import { acceptCommands, readTrust } from '../../src/main/guard/trust.ts';
import { loadSettings } from '../../src/main/settings/load.ts';
import { openStore } from '../../src/main/store/open.ts';
import { setPreference } from '../../src/main/store/preferences.ts';
import { projectPaths } from '../../src/main/support/paths.ts';

/** What `espalier trust` stores, without the cost of starting it for every test. */
export async function trust(root: string, data: string) {
  const store = openStore(projectPaths(root, data).database);
  try {
    acceptCommands(store, readTrust(store, (await loadSettings(store, root)).settings).fingerprint);
    // The trial before a first run is left to the window's tests and to `doctor`'s.
    setPreference(store, 'sandbox-proved', 'first,second');
  } finally {
    store.$client.close();
  }
}
