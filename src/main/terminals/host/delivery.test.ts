import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { deliver, type Recipient } from './delivery.ts';

const HELD = '> [Pasted Text: 9 lines]';
const PASTE = '\x1b[200~Repair it\x1b[201~';

/** A CLI that draws the next of `screens` for each input. At `sent` it calls a hook instead. */
function deliverTo(screens: string[], ready?: string) {
  const received: string[] = [];
  let screen = '>';
  const cli: Recipient = {
    counts: { hooks: 0, keys: 0 },
    screen: () => screen,
    hasExited: () => false,
    write(keys) {
      const next = screens[received.push(keys) - 1] ?? screen;
      if (next === 'sent') cli.counts.hooks++;
      else screen = next;
    },
  };
  const done = deliver({ typed: '', pasted: 'Repair\x1b it', ready }, cli, 1);
  return { cli, received, done, draw: (text: string) => (screen = text) };
}

test.for([
  ['is taken', [HELD, 'sent'], 1],
  ['becomes a new line', [HELD, `${HELD}\n`, 'sent'], 2],
  ['becomes a new line after a short paste', ['> Repair it', '> Repair it\n', 'sent'], 2],
  ['opens a dialog', [HELD, 'Sign in again? > Yes'], 1],
  ['is never taken', [HELD, ...Array.from({ length: 9 }, (_none, line) => HELD + '\n'.repeat(line + 1))], 4],
] as const)('an Enter that %s', async ([, screens, enters]) => {
  const { received, done } = deliverTo([...screens]);
  await done;
  expect(received).toEqual([PASTE, ...Array.from({ length: enters }, () => '\r')]);
});

test('a menu that ignores the paste gets no Enter, even when the user moves in it', async () => {
  const { cli, received, done, draw } = deliverTo([]);
  await sleep(30);
  cli.counts.keys++;
  draw('Choose a model: > the second');
  await done;
  expect(received).toEqual([PASTE]);
});

test('nothing is pasted until the input box is drawn', async () => {
  const { received, done, draw } = deliverTo([HELD, 'sent'], 'commands');
  expect(received).toEqual([]);
  draw('> commands');
  await done;
  expect(received).toEqual([PASTE, '\r']);
});
