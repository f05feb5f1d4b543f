// What a plan run settles before G1, besides its tasks.
import { z } from 'zod';
import { listOf, text } from './lenient.ts';
import { type Criterion, type Plan, type Surface, TAGS, taskId, TERM_IDS, type TermId, TERMS } from './plan.ts';

const MAX_DOCUMENT_LENGTH = 16_000;
const MAX_WIREFRAMES = 30;

/** Surfaces with their criteria: what a plan promises, or what earlier plans did. */
export interface Contracts {
  surfaces: Surface[];
  criteria: Criterion[];
}

/** Each is a sentence. */
export interface ContractReview {
  /** Orphans, criteria with no check, and what the interview did not cover. */
  gaps: string[];
  /** To what was agreed before. Only a person approves one. */
  changes: string[];
  /** The criteria that the engine raised to critical, and why. */
  raised: string[];
  /** The surfaces that had a contract before this run. */
  existing: string[];
}

/** What was found out before the plan was written. Empty where the job did not run, or gave nothing. */
export interface Research {
  scout: string;
  analysis: string;
}

const document = text.max(MAX_DOCUMENT_LENGTH);

export const designSchema = z.object({
  product_type: text.max(300),
  target_user: text.max(300),
  brand_tone: text.max(300),
  references: listOf(text.max(300)),
  sitemap: document,
  style_guide: document,
  interactions: document,
  wireframes: z
    // Not trimmed, since a drawing may start with spaces.
    .array(z.object({ screen: taskId, surface: text.nullish(), drawing: z.string().min(1).max(MAX_DOCUMENT_LENGTH) }))
    .min(1)
    .max(MAX_WIREFRAMES),
});

export type Design = z.output<typeof designSchema>;

export function designInputs(design: Design): [name: string, value: string][] {
  return [
    ['Product', design.product_type],
    ['For', design.target_user],
    ['Tone', design.brand_tone],
    ['Like', design.references.join(', ')],
  ];
}

export function designDocuments(design: Design): [title: string, body: string][] {
  return [
    ['Sitemap', design.sitemap],
    ['Style guide', design.style_guide],
    ['Interactions', design.interactions],
  ];
}

export function termsOf({ terms }: Surface): [id: TermId, text: string][] {
  return TERM_IDS.flatMap((id) => (terms[id] === undefined ? [] : [[id, terms[id]] as [TermId, string]]));
}

export function describeTerms(surface: Surface): string[] {
  return termsOf(surface).map(([id, term]) => `${surface.id} ${id} (${TERMS[id]}): ${term}`);
}

export function tagsOf(surface: Surface): [tag: string, value: string][] {
  return TAGS.flatMap((tag) => (surface[tag] === undefined ? [] : [[tag, surface[tag]] as [string, string]]));
}

export function contractsOf({ surfaces = [], criteria }: Plan): Contracts {
  return { surfaces, criteria };
}
