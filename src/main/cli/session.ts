import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api, ApiEvents } from '#shared/api';
import { errorCode } from '#shared/errors';
import { type EngineLink, reachEngine } from '../engine/reach.ts';
import type { ProjectPaths } from '../support/paths.ts';

// Long enough for a window that asked for the engine to take it.
const HAND_OVER_MS = 250;

type SessionEvents = { [Name in keyof ApiEvents]: Parameters<ApiEvents[Name]> };

/** A command's way to the engine. When the engine goes, the next call reconnects, or hosts one. */
export class Session {
  readonly events: EventEmitter<SessionEvents> = new EventEmitter();
  readonly #paths: ProjectPaths;
  #link: Promise<EngineLink> | null = null;
  #closed: boolean = false;

  constructor(paths: ProjectPaths) {
    this.#paths = paths;
  }

  /** `gone` rejects when the engine goes, for an `act` that waits on events. It is then repeated. */
  async use<Value>(act: (api: Api, gone: Promise<never>) => Promise<Value>): Promise<Value> {
    for (;;) {
      const pending = (this.#link ??= this.#reach());
      const link = await pending;
      const gone = link.gone.then(() =>
        Promise.reject(new Error('The engine has gone.', { cause: { code: 'disconnected' } })),
      );
      gone.catch(() => {});
      try {
        return await act(link.api, gone);
      } catch (error) {
        if (errorCode(error) !== 'disconnected' || this.#closed) throw error;
        await link.close();
        await sleep(HAND_OVER_MS);
        if (this.#link === pending) this.#link = null;
      }
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#link?.catch(() => null))?.close();
  }

  #reach(): Promise<EngineLink> {
    const { events } = this;
    return reachEngine(this.#paths, {
      runChanged: (run) => void events.emit('runChanged', run),
      runNote: (run, note) => void events.emit('runNote', run, note),
      knowledgeChanged: () => {},
      overridesChanged: () => {},
      terminalOutput: (watcher, bytes) => void events.emit('terminalOutput', watcher, bytes),
      terminalEnded: (watcher) => void events.emit('terminalEnded', watcher),
    });
  }
}
