import { expect, test } from 'vitest';
import { PRESETS } from './presets.ts';

test.for([
  ['Working\nError: You have reached your usage limit\n', true],
  ['{"type":"error","status":429}', true],
  ['Added a rate limit to the server\nError: not signed in', false],
  ['Error at line 429', false],
] as const)('a preset that fails after %j was rate limited: %s', ([output, expected]) => {
  expect(PRESETS.droid.isRateLimit(1, output)).toBe(expected);
});

test('a preset gets jobs only in the sandbox', () => {
  expect(() => PRESETS.droid.requireFit(true)).not.toThrow();
  expect(() => PRESETS.droid.requireFit(false)).toThrow('only in the sandbox');
});
