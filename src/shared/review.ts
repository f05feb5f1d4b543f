// Looking at a run's work, and answering it.
import { z } from 'zod';
import { text } from './lenient.ts';
import type { FileChange, RunSummary } from './run.ts';

const MEGABYTE: number = 1024 * 1024;
export const MAX_FILE_BYTES: number = 8 * MEGABYTE;
export const MAX_COMMENTS = 200;
const MAX_COMMENT_LENGTH = 10_000;

/** A run's work, or that of one of its tasks or hypotheses. */
export interface WorkName {
  run: string;
  task?: string | undefined;
}

export interface ChangedFile extends FileChange {
  status: 'added' | 'deleted' | 'modified' | 'renamed';
  /** Where it was, if it was renamed. */
  oldPath: string | null;
  binary: boolean;
}

export const STATUS_LETTERS: Record<ChangedFile['status'], string> = {
  added: 'A',
  deleted: 'D',
  modified: 'M',
  renamed: 'R',
};

/** `text` is null for a file that is too large to show. `bytes` is the larger of its two sizes. */
export interface Patch {
  text: string | null;
  bytes: number;
}

export const newCommentSchema = z.object({
  path: z.string().min(1),
  /** `old` counts the file's lines before the change. */
  side: z.enum(['old', 'new']),
  line: z.int().min(1),
  text: text.max(MAX_COMMENT_LENGTH),
});

export type NewComment = z.output<typeof newCommentSchema>;

export interface LineComment extends NewComment {
  id: string;
  /** Null on the changes of the whole run. */
  task: string | null;
  /** The line as it read then, which still finds it when its number has changed. */
  quote: string;
}

/** One batch for an agent. */
export interface ChangeRequest {
  note: string;
  comments: LineComment[];
}

/** A direct run that was opened on another run's work. */
export interface Visit {
  run: string;
  task: string | null;
  purpose: 'try' | 'shell' | 'edit';
}

export interface OpenedLane {
  /** The run that has the lane: the one that was asked about, or a visit to it. */
  run: RunSummary;
  path: string;
  /** Whether the lane is a visit's, whose one terminal is the user's. */
  isVisit: boolean;
}

export interface Discarded {
  /** Of its tip, or else of a lane's work. Null when there was none. */
  savedRef: string | null;
  /** Why its branch stays, if it does. */
  branchKept: string | null;
}

export function describeDiscarded({ savedRef, branchKept }: Discarded): string {
  return ['Discarded.', savedRef && `Its work is at \`${savedRef}\`.`, branchKept].filter(Boolean).join(' ');
}

export function describeTooLarge(bytes: number): string {
  return `This file has ${(bytes / MEGABYTE).toFixed(1)} MB, and a diff is shown up to ${MAX_FILE_BYTES / MEGABYTE} MB.`;
}

export function appUrl(port: number): string {
  return `http://localhost:${port}/`;
}
