// What the event log of a Copilot CLI session says. It is written a moment late, so whatever has to be heard in order
// with the end of a turn is read from here too.
import { z } from 'zod';
import { headline } from '#shared/text';
import type { AgentEvent, Failure } from './adapter.ts';

export const EVENT_LINES: RegExp =
  /^\{"type":"(abort|permission\.(requested|completed)|session\.(error|usage_record|compaction_complete))"|^\{"type":"hook\.end".*"agentStop"/;

const tokens = z.int().min(0).catch(0);

const eventSchema = z.object({
  type: z.string(),
  id: z.string(),
  agentId: z.string().optional(),
  data: z
    .object({
      usage: z.object({
        inputTokens: tokens,
        cacheReadTokens: tokens,
        outputTokens: tokens,
        maxPromptTokens: tokens,
        interactionType: z.string().catch(''),
      }),
      permissionRequest: z.object({ kind: z.string(), fullCommandText: z.string(), intention: z.string() }).partial(),
      output: z.object({ decision: z.unknown().optional() }).nullable(),
      success: z.boolean(),
      errorType: z.string(),
      statusCode: z.number(),
      message: z.string(),
    })
    .partial(),
});

type Event = z.infer<typeof eventSchema>;

export function fromEventLog(line: unknown): AgentEvent[] {
  const event = eventSchema.safeParse(line).data;
  if (!event) return [];
  const { type, agentId: subagent, data } = event;
  if (type === 'session.usage_record') return usageOf(event);
  if (type === 'permission.completed') return [{ type: 'tool' }];
  if (type === 'permission.requested') {
    const { kind = 'permission', fullCommandText, intention } = data.permissionRequest ?? {};
    const about = [kind, fullCommandText ?? intention].filter(Boolean).join(': ');
    return [{ type: 'needs-input', about: headline(about, 300) }];
  }
  if (subagent) return [];
  switch (type) {
    case 'hook.end':
      // One of the user's own hooks can send it back to work.
      return data.output?.decision === 'block' ? [] : [{ type: 'turn-ended' }];
    case 'abort':
      return [{ type: 'interrupted' }];
    case 'session.compaction_complete':
      return data.success ? [{ type: 'compacted' }] : [];
    case 'session.error':
      return [{ type: 'failed', cause: causeOf(data), detail: data.message ?? 'unknown error' }];
    default:
      return [];
  }
}

function usageOf({ id, data: { usage } }: Event): AgentEvent[] {
  if (!usage) return [];
  const { inputTokens, cacheReadTokens: cached, outputTokens: output, maxPromptTokens: room } = usage;
  const isOwnContext = usage.interactionType === 'conversation-agent' && room > 0;
  return [
    {
      type: 'usage',
      request: { id, input: Math.max(0, inputTokens - cached), cached, output },
      contextLeft: isOwnContext ? Math.max(0, 1 - (inputTokens + output) / room) : undefined,
    },
  ];
}

function causeOf({ errorType, statusCode = 0 }: Event['data']): Failure['cause'] {
  if (errorType === 'authentication') return 'login';
  return errorType === 'rate_limit' || errorType === 'quota' || statusCode >= 500 ? 'rate-limit' : 'other';
}
