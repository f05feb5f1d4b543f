// A Wave's handoff, put together from what its workers reported and what the engine saw. It takes no job.
import { z } from 'zod';
import {
  type Handoff,
  handoffLines,
  MAX_HANDOFF_LINES,
  type Note,
  NOTE_KINDS,
  type NoteKind,
  noteLine,
} from '#shared/handoff';
import { listOf } from '#shared/lenient';
import type { TaskProgress } from '#shared/progress';
import { headline } from '#shared/text';
import { parseResult } from '../runs/perform.ts';
import { allTasks, type PlanRun } from './context.ts';

const MAX_NOTE_LENGTH = 240;
const MAX_NOTES_OF_A_KIND = 5;
const KINDS = Object.keys(NOTE_KINDS) as NoteKind[];

/** One that is malformed is dropped alone. */
const sentences = listOf(z.string().catch('')).optional().catch(undefined);
export const noteFields = { decisions: sentences, discoveries: sentences, deviations: sentences, risks: sentences };
const notesSchema = z.object(noteFields);

/** Adds a turn's notes to the task's. */
export function takeNotes(state: TaskProgress, output: string | null): void {
  const json = parseResult(output);
  const written = json.ok ? notesSchema.safeParse(json.value).data : undefined;
  if (!written) return;
  state.notes = KINDS.flatMap((kind) => {
    const earlier = state.notes?.filter((note) => note.kind === kind).map(({ text }) => text) ?? [];
    const texts = new Set([...(written[kind] ?? []).map(toLine), ...earlier].filter(Boolean));
    return [...texts].slice(0, MAX_NOTES_OF_A_KIND).map((text) => ({ kind, task: state.task.id, text }));
  });
}

export function assembleHandoff(tasks: TaskProgress[]): Handoff {
  // Every task has a line before any has two.
  const ranked = tasks.flatMap((state) => notesOf(state).map((note, rank) => ({ note, rank })));
  const notes = ranked
    .toSorted((one, other) => one.rank - other.rank || byKind(one.note, other.note))
    .map(({ note }) => note);
  // The last line then says how many were left out.
  const room = notes.length > MAX_HANDOFF_LINES ? MAX_HANDOFF_LINES - 1 : notes.length;
  return { notes: notes.slice(0, room).toSorted(byKind), leftOut: notes.length - room };
}

/**
 * The handoff of the Wave before, which the task had to wait for, and the notes of its own dependencies that this
 * lacks. So what a worker is told does not grow with the plan.
 */
export function handoffFor(run: PlanRun, state: TaskProgress): string[] {
  const { waves } = run.progress;
  const before = waves[waves.findIndex(({ tasks }) => tasks.includes(state)) - 1]?.handoff;
  const lines = before ? handoffLines(before) : [];
  const dependencies = allTasks(run).filter(({ task }) => state.task.after.includes(task.id));
  const missing = assembleHandoff(dependencies)
    .notes.map(noteLine)
    .filter((line) => !lines.includes(line));
  return [...missing, ...lines];
}

function notesOf({ task, status, activity, widened, renamed = [], notes = [] }: TaskProgress): Note[] {
  const seen = (kind: NoteKind, text: string): Note => ({ kind, task: task.id, text: toLine(text) });
  // Its work did not land, so only what it learnt still holds.
  if (status !== 'done')
    return [seen('risks', `Not done. ${activity}`), ...notes.filter(({ kind }) => kind === 'discoveries')];
  return [
    ...notes,
    ...widened.map(({ path, reason }) => seen('deviations', `Also changed ${path}. ${reason}`)),
    ...renamed.map(({ from, to }) => seen('decisions', `Renamed ${from} to ${to}`)),
  ].toSorted(byKind);
}

function byKind(one: Note, other: Note): number {
  return KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind);
}

function toLine(text: string): string {
  return headline(text.replaceAll(/[\s\p{Cc}]+/gu, ' '), MAX_NOTE_LENGTH);
}
