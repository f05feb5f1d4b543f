import { expect, test } from 'vitest';
import { parseAssignment, parseBudget } from './team-options.ts';

test('an agent may have a model, whose name may hold a colon', () => {
  expect(parseAssignment(' codex ')).toEqual({ agent: 'codex' });
  expect(parseAssignment('opencode: ollama/qwen3:8b')).toEqual({ agent: 'opencode', model: 'ollama/qwen3:8b' });
  for (const text of ['', ':opus', 'claude:']) expect(() => parseAssignment(text)).toThrow('such as claude:opus');
});

test('a budget is amounts with their units', () => {
  expect(parseBudget('$2.50, 1.5M Tokens')).toEqual({ usd: 2.5, tokens: 1_500_000 });
  expect(parseBudget('1job', { usd: 5 })).toEqual({ usd: 5, jobs: 1 });
  expect(parseBudget('none')).toEqual({});
  for (const text of ['', '5', '0usd', '-1usd', '5eur', '1,000 tokens']) {
    expect(() => parseBudget(text)).toThrow('its unit');
  }
});
