// A run and the branch that it started from.
import { z } from 'zod';
import { text } from '../lenient.ts';
import type { RunSummary } from '../run.ts';
import { run } from './inputs.ts';

export const driftInputs = {
  /** Works out `drift` again, for one run or for the latest. With `fetch`, it asks the remote first. */
  refreshDrift: z.object({ run: text.optional(), fetch: z.boolean().optional() }),
  /** Fetches the base, rebases a run that has ended onto it, and gates it again. */
  updateRun: run,
};

export interface DriftOutputs {
  refreshDrift: void;
  updateRun: RunSummary;
}
