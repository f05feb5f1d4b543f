import { join } from 'node:path';
import { app, Menu } from 'electron';
import { Desktop } from './desktop/desktop.ts';
import { keychain } from './desktop/keychain.ts';
import { guardQuit } from './desktop/quit.ts';
import { readTarget, type Target } from './desktop/target.ts';
import { denyPermissions } from './desktop/window.ts';
import { provideCipher } from './forge/vault.ts';
import { dataHome } from './support/paths.ts';

const target = readTarget(process.argv);
app.setPath('userData', join(dataHome(), 'window'));
// Spares Electron building its default menu.
Menu.setApplicationMenu(null);
provideCipher(keychain);

if (app.requestSingleInstanceLock(target)) {
  const desktop = new Desktop();
  const launch = (next: Target): void => void app.whenReady().then(() => desktop.launch(next));
  app.on('ready', () => {
    denyPermissions();
    guardQuit(desktop.projects);
  });
  app.on('second-instance', (_event, _argv, _cwd, next) => launch(next as Target));
  app.on('activate', () => launch({ kind: 'any' }));
  // The desktop decides when to quit, because runs outlive their windows.
  app.on('window-all-closed', () => {});
  launch(target);
} else {
  app.quit();
}
