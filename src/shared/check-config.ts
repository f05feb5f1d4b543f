// A check, as the config and a verify profile both write it.
import { z } from 'zod';
import { command, fields, listOf, shorthand, text } from './lenient.ts';

const SECONDS_PER: Record<string, number> = { s: 1, m: 60, h: 3600 };

/** "90s", "15m" or "2h", as seconds. */
export const durationSchema = text
  .toLowerCase()
  .regex(/^\d+(\.\d+)? ?[smh]$/, 'must be a number with its unit, such as 90s, 15m or 2h')
  .transform((value) => Number.parseFloat(value) * (SECONDS_PER[value.slice(-1)] ?? 1))
  .refine((seconds) => seconds > 0 && seconds <= 48 * 3600, 'must be more than 0 and at most 48h');

export const switchSchema = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' });

export const insideRepository = text.refine(
  (path) => !/^([/~]|[a-z]:)/i.test(path) && !path.split(/[/\\]/).includes('..'),
  'must be a path inside the repository, relative to its root',
);

export const checkSchema = shorthand(
  'run',
  fields({
    run: command,
    cwd: insideRepository.optional(),
    paths: listOf(
      insideRepository.refine((path) => !path.startsWith('!'), 'is an exclusion; list what is checked'),
    ).optional(),
    timeout: durationSchema.optional(),
    cache: switchSchema.optional(),
  }),
);
