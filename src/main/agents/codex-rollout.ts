// What Codex's record of a conversation says of tokens, context, quota and errors. No hook tells of these.
import { z } from 'zod';
import type { AgentEvent, Failure } from './adapter.ts';

export const ROLLOUT_LINES: RegExp = /"type":"(token_usage_record|token_count|task_complete|turn_aborted)"/;

// Codex leaves its own instructions out of the share of the context that it shows.
const BASELINE_TOKENS = 12_000;

const tokens = z.int().min(0).catch(0);

const requestSchema = z.object({
  response_id: z.string(),
  usage: z.object({ input_tokens: tokens, cached_input_tokens: tokens, output_tokens: tokens }),
});

const allowanceSchema = z.object({ used_percent: z.number(), resets_at: z.number() }).optional().catch(undefined);

const countSchema = z.object({
  type: z.literal('token_count'),
  info: z
    .object({
      last_token_usage: z.object({ total_tokens: tokens }),
      model_context_window: z.number().gt(BASELINE_TOKENS),
    })
    .optional()
    .catch(undefined),
  rate_limits: z.object({ primary: allowanceSchema, secondary: allowanceSchema }).optional().catch(undefined),
});

const failureSchema = z.object({
  type: z.literal('task_complete'),
  error: z.object({ message: z.string(), codex_error_info: z.unknown().optional() }),
});

const turnSchema = z.object({
  payload: z.object({ type: z.enum(['task_complete', 'turn_aborted']), turn_id: z.string() }),
});

const lineSchema = z.object({ payload: z.union([requestSchema, countSchema, failureSchema]) });

export function fromRollout(line: unknown): AgentEvent[] {
  const payload = lineSchema.safeParse(line).data?.payload;
  if (!payload) return [];
  if ('usage' in payload) {
    const { input_tokens: input, cached_input_tokens: cached, output_tokens: output } = payload.usage;
    return [{ type: 'usage', request: { id: payload.response_id, input: input - cached, cached, output } }];
  }
  if ('error' in payload) {
    const { message, codex_error_info: kind } = payload.error;
    return [{ type: 'failed', cause: causeOf(`${JSON.stringify(kind)} ${message}`), detail: message }];
  }

  const { info, rate_limits: limits } = payload;
  const [tightest] = [limits?.primary, limits?.secondary]
    .filter((allowance) => allowance !== undefined)
    .toSorted((one, other) => other.used_percent - one.used_percent);
  return [
    {
      type: 'usage',
      contextLeft: info && shareLeft(info.model_context_window, info.last_token_usage.total_tokens),
      quota: tightest && { left: 1 - tightest.used_percent / 100, resetsAt: tightest.resets_at * 1000 },
    },
  ];
}

/** A sub-agent's tokens are paid for, but its context and its errors are its own. No hook tells that one has failed. */
export function fromSubagentRollout(line: unknown): AgentEvent[] {
  const turn = turnSchema.safeParse(line).data?.payload;
  if (turn) return [{ type: 'subagent', id: turn.turn_id, isWorking: false }];
  return fromRollout(line).filter((event) => 'request' in event);
}

function shareLeft(window: number, used: number): number {
  return Math.min(Math.max((window - used) / (window - BASELINE_TOKENS), 0), 1);
}

function causeOf(error: string): Failure['cause'] {
  if (/"unauthorized"|"http_status_code":401|status:? 401/.test(error)) return 'login';
  const passes =
    /"(usage_limit_exceeded|rate_limit_exceeded|server_overloaded|internal_server_error)"|("http_status_code":|status:? )(429|5\d\d)/;
  return passes.test(error) ? 'rate-limit' : 'other';
}
