import { plainText, readPage } from '../../terminals/logs.ts';
import type { Handlers } from './context.ts';

const LOG_PAGE_BYTES = 256 * 1024;

type Method =
  | 'watchTerminal'
  | 'unwatchTerminal'
  | 'acknowledgeOutput'
  | 'writeTerminal'
  | 'resizeTerminal'
  | 'endTerminal'
  | 'readLog';

export const terminalHandlers: Handlers<Method> = {
  watchTerminal: async ({ project, client, watchers }, { terminal, watcher }) => {
    watchers.add(watcher);
    const live = await project.terminals.watch(terminal, watcher, {
      output: (bytes) => client.terminalOutput(watcher, bytes),
      ended: () => {
        watchers.delete(watcher);
        client.terminalEnded(watcher);
      },
    });
    return { live };
  },

  unwatchTerminal: ({ project, watchers }, { watcher }) => {
    watchers.delete(watcher);
    return project.terminals.unwatch(watcher);
  },

  acknowledgeOutput: ({ project }, { watcher, bytes }) => project.terminals.acknowledge(watcher, bytes),
  writeTerminal: ({ project }, { terminal, data }) => project.terminals.write(terminal, data),
  resizeTerminal: ({ project }, { terminal, cols, rows }) => project.terminals.resize(terminal, cols, rows),
  endTerminal: ({ project }, { terminal }) => project.terminals.kill(terminal),

  readLog: ({ project }, { terminal, before }) => {
    const path = project.terminals.files(terminal).log;
    const { bytes, start, size } = readPage(path, LOG_PAGE_BYTES, before);
    return { text: plainText(bytes), start, size, path };
  },
};
