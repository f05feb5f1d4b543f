// What agents write to `result.json`. Extra keys are ignored: models add them, and they do no harm.
import { z } from 'zod';
import { confidenceSchema } from './dossier.ts';
import { listOf, oneOf, shorthand, text } from './lenient.ts';

const verdictFields = {
  confidence: oneOf(['high', 'medium', 'low']).pipe(confidenceSchema),
  rationale: text,
  fix_instruction: z.string().nullish(),
  tasks: listOf(text).nullish(),
};

export const reviewSchema = z.object({ verdict: oneOf(['pass', 'fix', 'escalate']), ...verdictFields });
export const adjudicationSchema = z.object({ verdict: oneOf(['pass', 'fix', 'escalate', 'defer']), ...verdictFields });

export const questionsSchema = z.object({
  questions: z.array(shorthand('question', z.object({ question: text, recommended: z.string().nullish() }))).min(1),
});

export const MAX_QUESTIONS = 3;

/** What the lead is told to write. `questionsSchema` is what is accepted. */
export const wellAskedSchema = z.object({
  questions: z
    .array(z.object({ question: text, recommended: text }))
    .min(1)
    .max(MAX_QUESTIONS),
});

export const workSchema = z.object({
  summary: z.string().nullish(),
  outside_scope: z.array(z.object({ path: text, reason: text })).nullish(),
});

export type Verdict = z.output<typeof adjudicationSchema>;
export type Question = z.output<typeof questionsSchema>['questions'][number];
export type WorkResult = z.output<typeof workSchema>;
