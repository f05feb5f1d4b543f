// An xterm that shows one of the host's terminals. Its bytes pass through neither React nor a store.
import { FitAddon } from '@xterm/addon-fit';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { type ITerminalOptions, Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { errorMessage } from '#shared/errors';
import { isChord } from '../../app/commands.ts';
import { api, desktop, events } from '../../app/connection.ts';

const HYPERLINK_ESCAPE = 8;
const HIDE_CURSOR = '\x1b[?25l';

const OPTIONS: ITerminalOptions = {
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--font-mono'),
  fontSize: 12,
  lineHeight: 1.1,
  scrollback: 1000,
  minimumContrastRatio: 4.5,
  allowProposedApi: true,
  logLevel: 'off',
  theme: {
    background: '#0a0c0e',
    foreground: '#e4e7eb',
    selectionBackground: '#6aa5ff55',
    red: '#f2776f',
    green: '#55c68a',
    yellow: '#e5c76b',
    blue: '#6aa5ff',
    magenta: '#c792ea',
    cyan: '#5ccfd6',
    brightBlack: '#939ca8',
  },
};

// xterm measures its cells once, so the font has to be there first.
await document.fonts.load(`${OPTIONS.fontSize}px ${OPTIONS.fontFamily}`);

const watchers = new Map<string, Terminal>();

events.terminalOutput = (watcher, bytes) => {
  watchers.get(watcher)?.write(bytes, () => send(api.acknowledgeOutput({ watcher, bytes: bytes.length })));
};

events.terminalEnded = (watcher) => {
  watchers.get(watcher)?.write(HIDE_CURSOR);
  watchers.delete(watcher);
};

export interface Screen {
  focus: () => void;
  close: () => void;
}

interface Source {
  terminal: string;
  /** Whether the process is told this screen's size. */
  resizes: boolean;
  onProblem: (problem: string) => void;
  onOutput?: () => void;
}

export function openScreen(element: HTMLElement, { terminal, resizes, onProblem, onOutput }: Source): Screen {
  const watcher = crypto.randomUUID();
  const xterm = createXterm();
  const fit = new FitAddon();
  xterm.loadAddon(fit);
  xterm.open(element);
  fit.fit();

  const report = (error: unknown): void => onProblem(`The terminal cannot be reached. ${errorMessage(error)}`);
  const resize = async (): Promise<void> => {
    if (resizes && watchers.has(watcher)) await api.resizeTerminal({ terminal, cols: xterm.cols, rows: xterm.rows });
  };
  const observer = new ResizeObserver(() => fit.fit());
  observer.observe(element);
  xterm.onResize(() => send(resize()));
  if (onOutput) xterm.onWriteParsed(onOutput);
  xterm.onData((data) => {
    if (watchers.has(watcher)) api.writeTerminal({ terminal, data }).catch(report);
  });

  watchers.set(watcher, xterm);
  // Resized first, so that the snapshot fits.
  const watching = resize()
    .then(() => api.watchTerminal({ terminal, watcher }))
    .catch(report);

  return {
    focus: () => xterm.focus(),
    close: () => {
      watchers.delete(watcher);
      send(watching.then(() => api.unwatchTerminal({ watcher })));
      observer.disconnect();
      xterm.dispose();
    },
  };
}

/** Without the clipboard and link addons, no escape can write the clipboard or open anything. */
function createXterm(): Terminal {
  const xterm = new Terminal(OPTIONS);
  xterm.loadAddon(new Unicode11Addon());
  xterm.unicode.activeVersion = '11';
  xterm.parser.registerOscHandler(HYPERLINK_ESCAPE, () => true);
  xterm.attachCustomKeyEventHandler((event) => {
    const isCopy = isChord(event, 'C');
    if (isCopy && event.type === 'keydown' && xterm.hasSelection()) send(desktop.copyText(xterm.getSelection()));
    // Left to the browser, which pastes.
    return !isCopy && !isChord(event, 'V');
  });
  return xterm;
}

/** For a call that fails only when the terminal has gone, which `terminalEnded` reports. */
function send(call: Promise<unknown>): void {
  call.catch(() => {});
}
