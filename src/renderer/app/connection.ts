// The page's one port to the main process. A reload makes a new one.
import { createBirpc } from 'birpc';
import type { Api, ApiEvents } from '#shared/api';
import { CONNECT, type DesktopApi, type DesktopEvents } from '#shared/desktop';

/** Each event has one listener, which the module that owns it sets here. */
export const events: Omit<ApiEvents, 'runNote'> & DesktopEvents = {
  runChanged: () => {},
  knowledgeChanged: () => {},
  overridesChanged: () => {},
  terminalOutput: () => {},
  terminalEnded: () => {},
  commandChosen: () => {},
  runChosen: () => {},
};

const { port1: port, port2: remotePort } = new MessageChannel();
const remote = createBirpc<Api & DesktopApi, typeof events>(events, {
  timeout: -1,
  post: (message: unknown) => port.postMessage(message),
  on: (receive) => port.addEventListener('message', ({ data }) => receive(data)),
});
port.start();
window.postMessage(CONNECT, '*', [remotePort]);

export const api: Api = remote;
export const desktop: DesktopApi = remote;
