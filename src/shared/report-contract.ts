// The part of a plan run's `report.json` that holds its interview and contracts, and traces its criteria.
import { z } from 'zod';
import { CRITERION_CLASSES, RISKS } from './plan.ts';
import { SIZES } from './request.ts';
import { TRACE_STATUSES } from './trace.ts';

const strings = z.array(z.string());
const maybeString = z.string().nullable();
const stringsByName = z.record(z.string(), z.string());

const checkSchema = z.object({ gate: z.string(), command: z.string(), commit: maybeString, log: maybeString });

export const contractReportSchema = z.object({
  size: z.enum(SIZES).nullable(),
  interview: z.array(
    z.object({ questions: z.array(z.object({ question: z.string(), recommended: maybeString })), answer: z.string() }),
  ),
  surfaces: z.array(z.object({ id: z.string(), tags: stringsByName, terms: stringsByName, routes: strings })),
  contract_changes: strings,
  contract_gaps: strings,
  criteria: z.array(
    z.object({
      id: z.string(),
      text: z.string(),
      risk: z.enum(RISKS),
      class: z.enum(CRITERION_CLASSES).nullable(),
      surface: maybeString,
      source: strings,
      after: strings,
      status: z.enum(TRACE_STATUSES),
      tasks: z.array(
        z.object({
          id: z.string(),
          commits: strings,
          check: checkSchema.nullable().describe('Its verify command, where that passed on the latest work.'),
        }),
      ),
    }),
  ),
});

export type ContractReport = z.output<typeof contractReportSchema>;
