import { expect, test } from 'vitest';
import { fromRollout } from './codex-rollout.ts';

test('the context is measured as Codex shows it, and the quota is the tighter allowance', () => {
  const info = { last_token_usage: { total_tokens: 50_200 }, model_context_window: 258_400 };
  const limits = { primary: { used_percent: 25, resets_at: 10 }, secondary: { used_percent: 75, resets_at: 20 } };

  expect(fromRollout({ payload: { type: 'token_count', info, rate_limits: limits } })).toEqual([
    { type: 'usage', contextLeft: expect.closeTo(0.845, 3), quota: { left: 0.25, resetsAt: 20_000 } },
  ]);
  expect(fromRollout({ payload: { type: 'token_count', info: null, rate_limits: { primary: null } } })).toEqual([
    { type: 'usage' },
  ]);
});

test.for([
  ['login', 'unauthorized', 'Your access token could not be refreshed.'],
  ['login', { http_connection_failed: { http_status_code: 401 } }, 'Unauthorized'],
  ['rate-limit', 'usage_limit_exceeded', 'You’ve hit your usage limit.'],
  ['rate-limit', 'server_overloaded', 'Selected model is at capacity.'],
  ['rate-limit', 'other', 'unexpected status 503 Service Unavailable'],
  ['other', 'context_window_exceeded', 'The input of 429 pages is too long.'],
  ['other', null, 'unexpected status 400 Bad Request'],
])('the cause is %s for %j', ([cause, kind, message]) => {
  const error = { message, codex_error_info: kind };

  expect(fromRollout({ payload: { type: 'task_complete', error } })).toEqual([
    { type: 'failed', cause, detail: message },
  ]);
});
