// A babysit run's part of `report.json`.
import { z } from 'zod';
import { PULL_STATUSES, type PullProgress } from './pull.ts';

const url = z.string().nullable();

export const pullReportSchema = z.object({
  number: z.int(),
  url: z.string(),
  status: z.enum(PULL_STATUSES),
  cycle: z.int(),
  fixes: z.int(),
  max_fixes: z.int(),
  remaining: z.array(z.object({ text: z.string(), url })),
  events: z.array(z.object({ who: z.string(), did: z.string(), url, at: z.iso.datetime() })),
});

export type PullReport = z.output<typeof pullReportSchema>;

export function toPullReport(progress: PullProgress): PullReport {
  const { number, status, cycle, fixes } = progress;
  return {
    number,
    url: progress.url,
    status,
    cycle,
    fixes,
    max_fixes: progress.maxFixes,
    remaining: progress.remaining.map((each) => ({ text: each.text, url: each.url })),
    events: progress.events.map((event) => ({ ...event, at: new Date(event.at).toISOString() })),
  };
}
