import { expect, test } from 'vitest';
import { resetIn } from './claude-reset.ts';

const NOW = new Date('2026-12-31T22:10:30').getTime();

test.for([
  ['resets 11pm (UTC)', '2026-12-31T23:01'],
  ['resets 10:10pm (UTC)', '2026-12-31T22:11'],
  ['resets 12:30am (Europe/Paris)', '2027-01-01T00:31'],
  ['resets Jan 3, 12pm (UTC)', '2027-01-03T12:01'],
  ['resets Jan 3 at 9:15am (UTC)', '2027-01-03T09:16'],
])('a limit that %s ends at %s', ([words, time]) => {
  expect(resetIn(`You've hit your limit · ${words}`, NOW)).toBe(new Date(time).getTime());
});

test.for(['resets 9pm (UTC)', 'resets Dec 30, 9pm (UTC)', 'resets Foo 99, 9pm', 'API Error: 429'])(
  '"%s" gives no time to wait for',
  (message) => expect(resetIn(message, NOW)).toBeUndefined(),
);
