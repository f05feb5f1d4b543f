// Building blocks for the files that people type: letter case, empty values and a lone item for a list are forgiven.
import { z } from 'zod';

type Lenient<Schema extends z.ZodType> = z.ZodType<z.output<Schema>>;

export const text = z.string().trim().min(1, 'must not be empty');

/** A no-break space comes with text copied from a web page, and a shell does not split words at it. */
export const shellLine = z
  .string()
  .trim()
  .regex(/^[^\u00A0]*$/, 'holds a no-break space; type its spaces again');

export const command = shellLine.min(1, 'must not be empty');

/** An object with fixed keys. An unknown key is an error, because a misspelt one would silently do nothing. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): Lenient<z.ZodObject<Shape>> {
  const known = Object.keys(shape).join(', ');
  const strict = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? `has the unknown key "${issue.keys.join('", "')}"; use ${known}` : undefined,
  });
  return z.preprocess(foldKeys, strict);
}

export function oneOf<const Values extends readonly [string, ...string[]]>(values: Values): z.ZodType<Values[number]> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
    z.enum(values, { error: `must be one of ${values.join(', ')}` }),
  );
}

export function listOf<Item extends z.ZodType>(item: Item): Lenient<z.ZodArray<Item>> {
  return z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));
}

/** An object that may also be written as a string, which then fills `key`. */
export function shorthand<Schema extends z.ZodType>(key: string, schema: Schema): Lenient<Schema> {
  return z.preprocess((value) => (typeof value === 'string' ? { [key]: value } : value), schema);
}

function foldKeys(value: unknown, context: z.RefinementCtx): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const folded = new Map<string, unknown>();
  for (const [key, entry] of Object.entries(value)) {
    const name = key.trim().toLowerCase();
    if (folded.has(name)) context.addIssue({ code: 'custom', message: `has "${name}" twice; keep one` });
    if (entry !== null) folded.set(name, entry);
  }
  return Object.fromEntries(folded);
}
