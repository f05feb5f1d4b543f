// The knowledge folder: its specs and workflow, and what agents are given of them.
import { z } from 'zod';
import type {
  Injected,
  InjectionEntry,
  KnowledgeFile,
  KnowledgeListing,
  Moment,
  SearchHit,
  TemplateUpdate,
} from '../knowledge.ts';
import { text } from '../lenient.ts';
import { nothing, run } from './inputs.ts';

export const knowledgeInputs = {
  knowledge: nothing,
  /** Creates what is missing of the knowledge folder, and replaces nothing. */
  initKnowledge: nothing,
  /** `force` backs up and replaces the edited templates too. */
  updateTemplates: z.object({
    dryRun: z.boolean().optional(),
    migrate: z.boolean().optional(),
    force: z.boolean().optional(),
  }),
  readKnowledge: z.object({ path: text }),
  /** Refused unless the file is still at `version`. Null makes a new file. */
  saveKnowledge: z.object({ path: text, text: z.string(), version: text.nullable() }),
  searchKnowledge: z.object({ query: text.max(200) }),
  /** What a new conversation would be given, for a task with this scope. */
  previewInjection: z.object({
    scope: z.array(text).max(100),
    reviewer: z.boolean().optional(),
    limit: z.int().min(2000).max(1_000_000).optional(),
  }),
  /** The latest 1,000 of a run or of one of its lanes, oldest first. */
  listInjections: run.extend({ lane: text.optional() }),
  readInjection: run.extend({ id: z.int() }),
};

export interface KnowledgeOutputs {
  knowledge: KnowledgeListing;
  /** `created` is empty when the folder was already on. */
  initKnowledge: { folder: string; created: string[] };
  updateTemplates: TemplateUpdate;
  /** Null when there is no such file. */
  readKnowledge: KnowledgeFile | null;
  saveKnowledge: KnowledgeFile;
  searchKnowledge: { hits: SearchHit[]; hasMore: boolean };
  previewInjection: (Injected & { moment: Moment })[];
  listInjections: InjectionEntry[];
  readInjection: Injected;
}
