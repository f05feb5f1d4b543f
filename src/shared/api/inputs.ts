// What the inputs of the API's parts have in common.
import { z } from 'zod';
import { text } from '../lenient.ts';

export const MAX_TEXT = 200_000;

export const nothing = z.void();
export const run = z.object({ run: text });
export const note = z.string().trim().max(MAX_TEXT);

export const base = {
  /** A branch, tag or commit. Default: the commit checked out. */
  base: text.optional(),
  /** Start from a snapshot of the uncommitted files, on top of the commit checked out. */
  snapshot: z.boolean().optional(),
};
