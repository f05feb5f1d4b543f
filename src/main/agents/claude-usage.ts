// What Claude Code says of its tokens, cost, context and quota.
import { z } from 'zod';
import type { Usage } from './adapter.ts';

const tokens = z.int().min(0).catch(0);

const replySchema = z.object({
  message: z.object({
    id: z.string(),
    usage: z.object({
      input_tokens: tokens,
      cache_creation_input_tokens: tokens,
      cache_read_input_tokens: tokens,
      output_tokens: tokens,
    }),
  }),
});

const statusSchema = z.object({
  cost: z
    .object({ total_cost_usd: z.number().min(0) })
    .optional()
    .catch(undefined),
  context_window: z.object({ remaining_percentage: z.number() }).optional().catch(undefined),
  rate_limits: z.record(z.string(), z.object({ used_percentage: z.number(), resets_at: z.number() })).catch({}),
});

export function usageFromTranscript(line: unknown): Usage[] {
  const { id, usage } = replySchema.safeParse(line).data?.message ?? {};
  if (!id || !usage) return [];
  const input = usage.input_tokens + usage.cache_creation_input_tokens;
  return [
    { type: 'usage', request: { id, input, cached: usage.cache_read_input_tokens, output: usage.output_tokens } },
  ];
}

export function usageFromStatus(payload: unknown): Usage[] {
  const status = statusSchema.safeParse(payload).data;
  if (!status) return [];
  const [tightest] = Object.values(status.rate_limits).toSorted(
    (one, other) => other.used_percentage - one.used_percentage,
  );
  return [
    {
      type: 'usage',
      totalCostUsd: status.cost?.total_cost_usd,
      contextLeft: status.context_window && status.context_window.remaining_percentage / 100,
      quota: tightest && { left: 1 - tightest.used_percentage / 100, resetsAt: Math.round(tightest.resets_at * 1000) },
    },
  ];
}
