// A browser window that can show our own page and do nothing else.
import { join } from 'node:path';
import { BrowserWindow, nativeTheme, session } from 'electron';

const OUT: string = join(import.meta.dirname, '..');
// A page that crashes again this soon would crash for ever.
const MIN_MS_BETWEEN_RELOADS = 2000;

export function denyPermissions(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download its dictionaries.
  session.defaultSession.setSpellCheckerLanguages([]);
}

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Espalier',
    width: 1440,
    height: 860,
    minWidth: 900,
    minHeight: 600,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e1013' : '#ffffff',
    webPreferences: {
      preload: join(OUT, 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());

  let crashedAt = -Infinity;
  webContents.on('render-process-gone', () => {
    const wait = performance.now() - crashedAt < MIN_MS_BETWEEN_RELOADS ? MIN_MS_BETWEEN_RELOADS : 0;
    crashedAt = performance.now();
    setTimeout(() => window.isDestroyed() || webContents.reload(), wait);
  });
  // It rejects when a reload or a close overtakes it.
  window.loadFile(join(OUT, 'renderer', 'index.html')).catch(() => {});
  return window;
}
