import { randomUUID } from 'node:crypto';
import type { GuardedCall, TerminalSpec } from '../protocol.ts';

/** The hook calls that wait for the engine's reply. */
export class GuardedCalls {
  readonly #waiting: Map<string, { call: GuardedCall; settle: (reply: unknown) => void }> = new Map();
  readonly #announce: (call: GuardedCall) => void;

  constructor(announce: (call: GuardedCall) => void) {
    this.#announce = announce;
  }

  /** Undefined when no engine gave a reply in time. Most CLIs would run the command if their own time ran out. */
  async ask(
    terminal: string,
    { subject, waitSeconds }: NonNullable<TerminalSpec['guard']>,
    payload: unknown,
  ): Promise<unknown> {
    const call = { id: randomUUID(), terminal, subject, payload };
    const { promise: reply, resolve: settle } = Promise.withResolvers<unknown>();
    const timer = setTimeout(settle, waitSeconds * 1000);
    this.#waiting.set(call.id, { call, settle });
    this.#announce(call);
    return reply.finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(call.id);
    });
  }

  answer(id: string, reply: unknown): void {
    this.#waiting.get(id)?.settle(reply);
  }

  waiting(): GuardedCall[] {
    return [...this.#waiting.values()].map(({ call }) => call);
  }
}
