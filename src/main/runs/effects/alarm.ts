import { type Dossier, STOP } from '#shared/dossier';
import { findDossier } from '../../store/dossiers.ts';
import { sleepAwake } from '../../support/awake.ts';
import type { Step } from '../step.ts';

export interface Concern {
  topic: string;
  afterSeconds: number;
  /** How long to wait before asking again, when the user says to keep waiting. */
  againSeconds: number;
  title: string;
  unblock: string;
}

/** Opens a dossier when a running agent needs a person, and withdraws it when the agent goes on. */
export class Alarm {
  /** Whether the user chose to restart the agent. Its terminal is then ended. */
  restartChosen: boolean = false;
  readonly #step: Step;
  readonly #subject: Pick<Dossier, 'lane' | 'task'>;
  #current: { topic: string; controller: AbortController } | null = null;

  constructor(step: Step, subject: Pick<Dossier, 'lane' | 'task'>) {
    this.#step = step;
    this.#subject = subject;
  }

  /** Replaces the concern that was set before. */
  set(concern: Concern): void {
    if (this.#current?.topic === concern.topic) return;
    this.stop();
    const controller = new AbortController();
    this.#current = { topic: concern.topic, controller };
    // It rejects only when it is aborted.
    this.#raise(concern, AbortSignal.any([controller.signal, this.#step.signal])).catch(() => {});
  }

  stop(): void {
    this.#current?.controller.abort();
    this.#current = null;
  }

  async #raise(concern: Concern, signal: AbortSignal): Promise<void> {
    const step = this.#step;
    const topic = (round: number): string => `${step.row.attempt} ${concern.topic} ${round}`;
    const wasAsked = (round: number): boolean =>
      findDossier(step.project.store, step.run.id, step.row.key, topic(round)) !== undefined;

    // An earlier engine may have asked already. Its dossier stays open, and an answer to it acts at once.
    let round = 1;
    while (wasAsked(round + 1)) round++;
    step.withdraw(topic(round));
    for (; ; round++) {
      const seconds = round === 1 ? concern.afterSeconds : concern.againSeconds;
      if (!wasAsked(round)) await sleepAwake(seconds, signal);
      signal.throwIfAborted();
      const { option } = await step.ask(topic(round), this.#dossier(concern), signal);
      if (option === 'restart') break;
    }
    this.restartChosen = true;
    if (step.row.terminal) await step.project.terminals.kill(step.row.terminal);
  }

  #dossier({ title, unblock }: Concern): Dossier {
    const attach = `espalier attach ${this.#step.run.id} ${this.#subject.lane}`;
    return {
      form: 'blocked',
      gate: 'blocked',
      reason: 'missing_input',
      title,
      why: 'Espalier never types into a prompt that is meant for you.',
      unblock: `${unblock} Its terminal is in the window, or run \`${attach}\`. This closes by itself when the agent goes on.`,
      verified: [],
      ...this.#subject,
      options: [
        { id: 'wait', label: 'Keep waiting', effect: 'Leaves the agent as it is, and asks again if nothing changes.' },
        {
          id: 'restart',
          label: 'Restart the agent',
          effect: 'Starts this job again. Its files stay. It costs no repair.',
        },
        STOP,
      ],
    };
  }
}
