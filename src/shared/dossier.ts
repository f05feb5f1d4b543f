import { z } from 'zod';

const sentence = z.string().min(1);

export const confidenceSchema = z.enum(['high', 'medium', 'low']);
export type Confidence = z.output<typeof confidenceSchema>;

const evidenceSchema = z.object({
  text: sentence,
  passed: z.boolean(),
  /** The terminal whose log shows it. */
  terminal: z.string().optional(),
});

const optionSchema = z.object({
  id: sentence,
  label: sentence,
  /** What choosing it does. */
  effect: sentence,
  note: z.enum(['optional', 'required']).optional(),
});

const common = {
  gate: z.enum(['G1', 'G1.5', 'G2', 'G3', 'G4', 'G6', 'budget', 'floor', 'question', 'blocked']),
  title: sentence,
  /** Why the engine does not decide this itself. */
  why: sentence,
  options: z.array(optionSchema).min(2),
  /** A command's or an agent's own words, shown as they are. */
  output: z.string().optional(),
  task: z.string().optional(),
  /** The name of the lane that it concerns. */
  lane: z.string().optional(),
};

const recommendationSchema = z
  .object({
    form: z.literal('recommendation'),
    ...common,
    verified: z.array(evidenceSchema).min(1),
    risks: z.array(sentence),
    recommended: sentence,
    confidence: confidenceSchema,
    rationale: sentence,
  })
  .refine(({ options, recommended }) => options.some(({ id }) => id === recommended), 'recommends no listed option');

const blockedSchema = z.object({
  form: z.literal('blocked'),
  ...common,
  verified: z.array(evidenceSchema),
  reason: z.enum(['missing_capability', 'missing_input', 'missing_authority']),
  unblock: sentence,
});

/** A stop has one of these two forms, so a bare "continue?" cannot be written. */
export const dossierSchema = z.discriminatedUnion('form', [recommendationSchema, blockedSchema]);

export type Dossier = z.output<typeof dossierSchema>;
export type Evidence = z.output<typeof evidenceSchema>;
export type DossierOption = z.output<typeof optionSchema>;
export type OpenDossier = Dossier & { id: string; run: string; openedAt: number };

export interface Answer {
  option: string;
  note: string;
}

/** The runner carries this option out itself, whichever dossier offers it. */
export const STOP: DossierOption = {
  id: 'stop',
  label: 'Stop the run',
  effect: 'Ends its agents and saves their work. You can resume it later.',
};
