// The lines of progress that the CLI prints.
import { count, duration, headline } from '#shared/text';
import type { StepRow } from '../store/schema.ts';
import type { Action } from './actions.ts';
import { toGateEntry } from './gate-entries.ts';

const MAX_DETAIL_LENGTH = 160;

export function noteOnStart({ type, request }: Action): string | null {
  if (type === 'job') return `${request.task ?? request.role}: ${request.job} (${request.assignment.agent})`;
  if (type === 'measure' && request.exclusive)
    return `Measuring ${count(request.lanes.length, 'lane')}, with nothing else running`;
  if (type === 'decision')
    return `${request.gate}: ${request.option}, by ${request.who}. ${headline(request.why, MAX_DETAIL_LENGTH)}`;
  return null;
}

export function noteOnEnd(row: StepRow): string | null {
  const entry = toGateEntry(row);
  if (!entry) return null;
  const time = entry.seconds === null || entry.cached ? '' : ` in ${duration(entry.seconds)}`;
  const detail = entry.outcome === 'passed' && !entry.cached ? '' : `: ${headline(entry.detail, MAX_DETAIL_LENGTH)}`;
  return `${entry.gate}: ${entry.name} ${entry.outcome}${time}${detail}`;
}
