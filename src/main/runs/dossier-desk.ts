// Where dossiers are opened, waited on and answered.
import { EventEmitter, once } from 'node:events';
import { type Answer, type Dossier, dossierSchema, type OpenDossier, STOP } from '#shared/dossier';
import { UserError } from '#shared/errors';
import { recordDecision } from '../store/decisions.ts';
import { findDossier, getDossier, insertDossier, listOpenDossiers, updateDossier } from '../store/dossiers.ts';
import type { Store } from '../store/open.ts';
import { updateRun } from '../store/runs.ts';
import type { DossierRow } from '../store/schema.ts';
import { newId } from '../support/ids.ts';

export class DossierDesk {
  readonly #store: Store;
  readonly #answers: EventEmitter = new EventEmitter();

  constructor(store: Store) {
    this.#store = store;
  }

  /** The dossier that a step has on a topic, opened now if it has none. */
  open(run: string, step: string, topic: string, dossier: Dossier): DossierRow {
    const existing = findDossier(this.#store, run, step, topic);
    if (existing) return existing;
    const body = dossierSchema.parse(dossier);
    const row: DossierRow = {
      id: newId('d'),
      run,
      step,
      topic,
      status: 'open',
      body,
      answer: null,
      openedAt: Date.now(),
      closedAt: null,
    };
    insertDossier(this.#store, row);
    return row;
  }

  async awaitAnswer(id: string, signal: AbortSignal): Promise<Answer> {
    const [answer] = await once(this.#answers, id, { signal });
    return answer;
  }

  withdraw(run: string, chosen: (dossier: DossierRow) => boolean): void {
    for (const { id } of listOpenDossiers(this.#store, run).filter(chosen)) {
      updateDossier(this.#store, id, { status: 'withdrawn', closedAt: Date.now() });
    }
  }

  /** Records a person's answer, and returns the run that it belongs to. */
  answer(id: string, choice: Answer, who: string): { run: string; stops: boolean } {
    const { run, body } = this.#requireOpen(id);
    const option = body.options.find((candidate) => candidate.id === choice.option.toLowerCase());
    if (!option) {
      const ids = body.options.map((candidate) => candidate.id).join(', ');
      throw new UserError('bad_input', `Dossier ${id} has no option "${choice.option}". Choose one of ${ids}.`);
    }
    if (option.note === 'required' && !choice.note) {
      throw new UserError('bad_input', `"${option.label}" needs a note that says what you want. Add one with --note.`);
    }

    const answer = { option: option.id, note: choice.note };
    const stops = option.id === STOP.id;
    const why = choice.note || `Chose "${option.label}". ${option.effect}`;
    this.#store.transaction(() => {
      // A run that is resumed asks again, so a stop is no answer to the question.
      updateDossier(this.#store, id, { status: stops ? 'withdrawn' : 'decided', answer, closedAt: Date.now() });
      const decision = { gate: body.gate, subject: body.title, option: option.id, who, why, at: Date.now() };
      recordDecision(this.#store, run, id, { ...decision, by: 'user' });
      if (stops) updateRun(this.#store, run, { status: 'stopped' });
    });
    if (!stops) this.#answers.emit(id, answer);
    return { run, stops };
  }

  #requireOpen(id: string): DossierRow {
    const row = getDossier(this.#store, id);
    if (!row) throw new UserError('not_found', `There is no dossier "${id}". \`espalier status\` lists the open ones.`);
    if (row.status === 'open') return row;
    const state = row.answer ? `was already answered with "${row.answer.option}"` : 'no longer needs an answer';
    throw new UserError(
      'bad_input',
      `Dossier ${id} ${state}. \`espalier status ${row.run}\` shows where its run is now.`,
    );
  }
}

export function toOpenDossier({ id, run, body, openedAt }: DossierRow): OpenDossier {
  return { ...body, id, run, openedAt };
}
