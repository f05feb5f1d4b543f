// What a Wave leaves for the next.

export const MAX_HANDOFF_LINES = 30;

/** By their keys in a worker's result. When there is no room for all, the first kinds are kept. */
export const NOTE_KINDS = {
  risks: 'Open risk',
  deviations: 'Deviation',
  decisions: 'Decision',
  discoveries: 'Discovery',
} as const;
export type NoteKind = keyof typeof NOTE_KINDS;

export interface Note {
  kind: NoteKind;
  task: string;
  /** One line. */
  text: string;
}

export interface Handoff {
  notes: Note[];
  /** How many more there was no room for. */
  leftOut: number;
}

/** A name that a refactoring task has changed in the code, and so in the assertions that use it. */
export interface Rename {
  from: string;
  to: string;
}

export function noteLine({ kind, task, text }: Note): string {
  return `${NOTE_KINDS[kind]} (${task}): ${text}`;
}

export function handoffLines({ notes, leftOut }: Handoff): string[] {
  return [...notes.map(noteLine), ...(leftOut > 0 ? [`There was no room for ${leftOut} more.`] : [])];
}
