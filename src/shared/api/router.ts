// The request box, and overrides.
import { z } from 'zod';
import { oneOf, text } from '../lenient.ts';
import { changeSchema, MAX_OVERRIDE_DAYS, type Override, scopeSchema } from '../override.ts';
import { type Language, MODES, type Route, type Size } from '../request.ts';
import { MAX_TEXT, nothing } from './inputs.ts';

const override = z.object({
  change: changeSchema,
  scope: scopeSchema,
  seconds: z
    .number()
    .positive()
    .max(MAX_OVERRIDE_DAYS * 86_400, `must come to at most ${MAX_OVERRIDE_DAYS} days. Give a shorter time`)
    .optional(),
  utterance: z.string().max(1000).optional(),
});
export type OverrideRequest = z.output<typeof override>;

export const routerInputs = {
  /** What a request would do. Changes nothing. `mode` takes the place of the router's own reading. */
  readRequest: z.object({ request: text.max(MAX_TEXT), mode: oneOf(MODES).optional() }),
  /** The active ones, oldest first. */
  overrides: nothing,
  /** One that weakens anything is not set until it is `confirmed`. */
  setOverride: override.extend({ confirmed: z.boolean().optional() }),
  liftOverrides: z.object({ ids: z.array(text) }),
};

export type Deed =
  | { type: 'plan' }
  | { type: 'lab' }
  | { type: 'status' }
  | { type: 'babysit'; pull: string }
  | { type: 'resume'; run: string }
  | { type: 'override'; override: OverrideRequest }
  | { type: 'lift'; ids: string[] };

export interface Choice {
  id: string;
  /** What it would do. */
  label: string;
  deed: Deed;
}

export interface Reading extends Route {
  size: Size;
  language: Language;
  /** Why it cannot be done as it was asked. */
  obstacle: string | null;
  /** With one, nothing is done until a choice is picked. */
  question: string | null;
  /** The likeliest first. */
  choices: Choice[];
}

export interface RouterOutputs {
  readRequest: Reading;
  overrides: Override[];
  /** `weakens` says what there is to confirm. */
  setOverride: { override: Override } | { weakens: string };
  liftOverrides: Override[];
}
