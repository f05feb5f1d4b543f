// What Gemini CLI tells no hook: its use, which is in its transcript, and what ends a turn, which is only on its screen.
import { z } from 'zod';
import type { AgentEvent, Failure } from './adapter.ts';

export const TRANSCRIPT_LINES: RegExp = /^\{"id":"[^"]*","timestamp":"[^"]*","type":"gemini"/;

const DIALOGS: Record<Failure['cause'], string> = {
  'rate-limit': 'Usage limit reached for |We are currently experiencing high demand|Access resets at ',
  login: 'Session expired or is unauthorized',
  other: 'Model ".+" (was not found|is not available)|It seems like you don.t have access to ',
};

const API_ERROR = '✕ [API Error';
const CANCELLED = 'ℹ Request cancelled.';
const COMPRESSED = '✦ Chat history compressed';

// An agent cannot print any but the last, which costs only a repeated briefing. Its replies never start in the first
// column, and the frame of a command's output, unlike a dialog's, never reaches the last.
export const SCREEN_ROWS: RegExp = new RegExp(
  [
    `^│ +(${Object.values(DIALOGS).join('|')}).*│$`,
    ...[API_ERROR, CANCELLED, COMPRESSED].map((start) => `^${start.replace('[', String.raw`\[`)}`),
  ].join('|'),
  'u',
);

// Every Gemini model's. Gemini CLI reports none, and assumes the same.
const CONTEXT_TOKENS = 1_048_576;

const tokens = z.int().min(0).catch(0);

const replySchema = z.object({
  id: z.string(),
  model: z.string().catch(''),
  tokens: z.object({ input: tokens, cached: tokens, output: tokens, thoughts: tokens }),
});

export function fromTranscript(line: unknown): AgentEvent[] {
  const reply = replySchema.safeParse(line).data;
  if (!reply) return [];
  const { input, cached, output, thoughts } = reply.tokens;
  const request = { id: reply.id, input: Math.max(0, input - cached), cached, output: output + thoughts };
  const contextLeft = reply.model.startsWith('gemini') ? Math.max(0, 1 - (input + output) / CONTEXT_TOKENS) : undefined;
  return [{ type: 'usage', request, contextLeft }];
}

export function fromScreen(rows: unknown, at: number): AgentEvent[] {
  const text = String(rows);
  if (text.startsWith(CANCELLED)) return [{ type: 'interrupted' }];
  if (text.startsWith(COMPRESSED)) return [{ type: 'compacted' }];
  const detail = text.replaceAll(/^[✕│]|│$/gu, '').trim();
  if (text.startsWith(API_ERROR)) return [{ type: 'failed', cause: causeOf(detail), detail }];
  const cause = (['login', 'other'] as const).find((kind) => new RegExp(DIALOGS[kind]).test(detail)) ?? 'rate-limit';
  return [{ type: 'failed', cause, detail, resetsAt: resetTime(detail, at) }];
}

function causeOf(message: string): Failure['cause'] {
  if (/\b401\b|UNAUTHENTICATED|API[ _]key (not valid|invalid|expired)|invalid_grant/i.test(message)) return 'login';
  const isPassing = /\b(429|50[0-4])\b|RESOURCE_EXHAUSTED|UNAVAILABLE|quota|capacity|fetch failed/i.test(message);
  return isPassing ? 'rate-limit' : 'other';
}

/** It gives the local time of day, with the seconds cut off. */
function resetTime(text: string, at: number): number | undefined {
  const [, hour, minute, half] = /resets at (\d+):(\d+)\s([AP]M)/.exec(text) ?? [];
  if (!hour) return undefined;
  const reset = new Date(at);
  reset.setHours((Number(hour) % 12) + (half === 'PM' ? 12 : 0), Number(minute) + 1, 0, 0);
  if (reset.getTime() < at) reset.setDate(reset.getDate() + 1);
  return reset.getTime();
}
