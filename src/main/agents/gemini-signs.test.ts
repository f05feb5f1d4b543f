import { expect, test } from 'vitest';
import { fromScreen } from './gemini-signs.ts';

test.for([
  ['│ Usage limit reached for all Pro models.     │', 'rate-limit'],
  ['│ Session expired or is unauthorized.         │', 'login'],
  ['│ Model "nope" was not found or is invalid.   │', 'other'],
  ['✕ [API Error: API key not valid. Please pass a valid API key. (Status: INVALID_ARGUMENT)]', 'login'],
  ['✕ [API Error: exception TypeError: fetch failed sending request]', 'rate-limit'],
  ['✕ [API Error: Request contains an invalid argument.]', 'other'],
])('%s is a failure of the kind %s', ([rows, cause]) => {
  expect(fromScreen(rows, 0)).toMatchObject([{ type: 'failed', cause }]);
});

test('a quota resets just after the next time that the clock shows what the dialog does', () => {
  const shownAt = new Date(2030, 0, 1, 15, 0).getTime();
  const resetOf = (time: string) => fromScreen(`│ Access resets at ${time} PST.   │`, shownAt);

  expect(resetOf('3:04\u202FPM')).toMatchObject([{ resetsAt: new Date(2030, 0, 1, 15, 5).getTime() }]);
  expect(resetOf('12:30 AM')).toMatchObject([{ resetsAt: new Date(2030, 0, 2, 0, 31).getTime() }]);
});
