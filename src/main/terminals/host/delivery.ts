// Puts a message into an agent's input box and sends it. Enter is pressed on what the screen shows, never on time alone.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from '../protocol.ts';

// Some CLIs take an Enter that follows a paste at once for part of the paste.
const LOOK_MS = 200;
const LOOKS_BEFORE_ANOTHER_ENTER = 5;
const STILL_LOOKS = 3;
const MAX_READY_LOOKS = 100;
const MAX_ENTERS = 4;
// How the CLIs begin what they show in place of a long paste.
const PLACEHOLDER = '[Paste';
const TAIL_LENGTH = 20;

export interface Recipient {
  write: (keys: string) => void;
  screen: () => string;
  /** How many hooks it has called, and how often a person has typed to it. */
  counts: { hooks: number; keys: number };
  hasExited: () => boolean;
}

export async function deliver(
  { typed, pasted: text, ready }: Message,
  to: Recipient,
  lookMs: number = LOOK_MS,
): Promise<void> {
  // An escape in the text could end the paste early, and the rest would be typed as keys.
  const pasted = text.replaceAll(/[^\P{Cc}\n\t]/gu, '');
  const { keys } = to.counts;
  const isLeftToUs = (): boolean => !to.hasExited() && to.counts.keys === keys;
  if (ready) await awaitStill(ready, to, lookMs);
  if (!isLeftToUs()) return;
  if (typed) {
    to.write(typed);
    await sleep(lookMs);
  }

  let shown = to.screen();
  const signsBefore = countSigns(shown, pasted);
  const holdsPaste = (): boolean => countSigns(to.screen(), pasted) > signsBefore;
  to.write(`\x1b[200~${pasted}\x1b[201~`);
  // A menu that the user left open ignores the paste, and would take the Enter for a choice.
  while (isLeftToUs() && to.screen() === shown) await sleep(lookMs);
  await sleep(lookMs);
  if (to.hasExited() || !(isLeftToUs() || holdsPaste())) return;

  const { hooks } = to.counts;
  const isUnsent = (): boolean => isLeftToUs() && to.counts.hooks === hooks;
  for (let enters = 0; enters < MAX_ENTERS; enters++) {
    shown = to.screen();
    to.write('\r');
    // A CLI that was still busy with the paste has made a new line of it. One that shows nothing has yet to read it.
    while (isUnsent() && to.screen() === shown) await sleep(lookMs);
    await sleep(lookMs * LOOKS_BEFORE_ANOTHER_ENTER);
    if (!isUnsent() || !holdsPaste()) return;
  }
}

/** A narrow window may leave the text out, so the wait has an end. */
async function awaitStill(text: string, to: Recipient, lookMs: number): Promise<void> {
  for (let looks = 0, still = 0; looks < MAX_READY_LOOKS && still < STILL_LOOKS && !to.hasExited(); looks++) {
    const before = to.screen();
    await sleep(lookMs);
    still = before.includes(text) && before === to.screen() ? still + 1 : 0;
  }
}

function countSigns(screen: string, pasted: string): number {
  const [text = '', whole = ''] = [screen, pasted].map((each) => each.replaceAll(/\s/g, ''));
  return text.split(PLACEHOLDER).length + text.split(whole.slice(-TAIL_LENGTH)).length;
}
