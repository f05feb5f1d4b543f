// What the project's history shows. Nothing of it leaves the machine.
import { z } from 'zod';
import type { Insights } from '../insights.ts';
import { text } from '../lenient.ts';

const MAX_DAYS = 36_500;
const NOT_DAYS = `must be a whole number from 1 to ${MAX_DAYS}`;
const days = z.number({ error: NOT_DAYS }).int(NOT_DAYS).min(1, NOT_DAYS).max(MAX_DAYS, NOT_DAYS).optional();

export const insightInputs = {
  insights: z.object({ days }),
  /** Writes the events behind them to `insights.jsonl` in the folder. */
  exportInsights: z.object({ days, folder: text }),
};

export interface InsightOutputs {
  insights: Insights;
  exportInsights: { file: string; events: number };
}
