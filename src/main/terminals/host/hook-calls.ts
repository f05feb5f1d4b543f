import { randomUUID } from 'node:crypto';
import type { HookCall } from '../protocol.ts';

/** The hook calls that wait for the engine's reply. */
export class HookCalls {
  readonly #waiting: Map<string, { call: HookCall; settle: (reply: unknown) => void }> = new Map();
  readonly #announce: (call: HookCall) => boolean;

  /** `announce` says whether an engine is there to hear it. */
  constructor(announce: (call: HookCall) => boolean) {
    this.#announce = announce;
  }

  /** Undefined when no engine gave a reply in time. Most CLIs would run the command if their own time ran out. */
  async ask(request: Omit<HookCall, 'id'>, seconds: number, waitsForEngine: boolean): Promise<unknown> {
    const call = { id: randomUUID(), ...request };
    const { promise: reply, resolve: settle } = Promise.withResolvers<unknown>();
    const timer = setTimeout(settle, seconds * 1000);
    this.#waiting.set(call.id, { call, settle });
    if (!this.#announce(call) && !waitsForEngine) settle(undefined);
    return reply.finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(call.id);
    });
  }

  answer(id: string, reply: unknown): void {
    this.#waiting.get(id)?.settle(reply);
  }

  waiting(): HookCall[] {
    return [...this.#waiting.values()].map(({ call }) => call);
  }
}
