import { ipcRenderer } from 'electron';
import { CONNECT } from '#shared/desktop';

window.addEventListener('message', ({ source, data, ports }) => {
  if (source === window && data === CONNECT) ipcRenderer.postMessage(CONNECT, null, [...ports]);
});
