// What Gemini CLI tells no hook: its use and its errors, which are in its transcript, and the dialogs that end a turn.
import { z } from 'zod';
import type { AgentEvent, Failure } from './adapter.ts';

export const TRANSCRIPT_LINES: RegExp = /^\{"id":"[^"]*","timestamp":"[^"]*","type":"(gemini|error|info)"/;

const DIALOGS: Record<Failure['cause'], string> = {
  'rate-limit': 'Usage limit reached for |We are currently experiencing high demand|Access resets at ',
  login: 'Session expired or is unauthorized',
  other: 'Model ".+" (was not found|is not available)|It seems like you don.t have access to ',
};

/** Only a dialog's frame reaches the last column. That of a command's output is narrower, and replies have none. */
export const DIALOG_LINE: RegExp = new RegExp(`^│ +(${Object.values(DIALOGS).join('|')}).*│$`, 'u');

// Every Gemini model's. Gemini CLI reports none, and assumes the same.
const CONTEXT_TOKENS = 1_048_576;

const tokens = z.int().min(0).catch(0);

const messageSchema = z.object({
  id: z.string(),
  type: z.string(),
  content: z.string().catch(' '),
  model: z.string().catch(''),
  tokens: z.object({ input: tokens, cached: tokens, output: tokens, thoughts: tokens }).nullish(),
});

export function fromTranscript(line: unknown): AgentEvent[] {
  const message = messageSchema.safeParse(line).data;
  if (!message) return [];
  const { id, type, content, model } = message;
  if (message.tokens) {
    const { input, cached, output, thoughts } = message.tokens;
    const request = { id, input: Math.max(0, input - cached), cached, output: output + thoughts };
    const contextLeft = model.startsWith('gemini') ? Math.max(0, 1 - (input + output) / CONTEXT_TOKENS) : undefined;
    return [{ type: 'usage', request, contextLeft }];
  }
  if (type === 'error' && content.startsWith('[API Error')) {
    return [{ type: 'failed', cause: causeOf(content), detail: content }];
  }
  if (type !== 'info') return [];
  if (content === 'Request cancelled.') return [{ type: 'interrupted' }];
  // A compression is the one notice that has no words.
  return content === '' ? [{ type: 'compacted' }] : [];
}

export function fromScreen(line: unknown): AgentEvent[] {
  const detail = String(line).slice(1, -1).trim();
  const cause = (['login', 'other'] as const).find((kind) => new RegExp(DIALOGS[kind]).test(detail)) ?? 'rate-limit';
  return [{ type: 'failed', cause, detail, resetsAt: resetTime(detail) }];
}

function causeOf(message: string): Failure['cause'] {
  if (/\b401\b|UNAUTHENTICATED|API[ _]key (not valid|invalid|expired)|invalid_grant/i.test(message)) return 'login';
  const isPassing = /\b(429|50[0-4])\b|RESOURCE_EXHAUSTED|UNAVAILABLE|quota|capacity|fetch failed/i.test(message);
  return isPassing ? 'rate-limit' : 'other';
}

/** It gives the local time of day, with the seconds cut off. */
function resetTime(text: string): number | undefined {
  const [, hour, minute, half] = /resets at (\d+):(\d+)\s([AP]M)/.exec(text) ?? [];
  if (!hour) return undefined;
  const reset = new Date();
  reset.setHours((Number(hour) % 12) + (half === 'PM' ? 12 : 0), Number(minute) + 1, 0, 0);
  if (reset.getTime() < Date.now()) reset.setDate(reset.getDate() + 1);
  return reset.getTime();
}
