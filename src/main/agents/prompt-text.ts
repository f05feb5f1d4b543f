import type { Prompt } from './adapter.ts';

// Linux refuses an argument of 128 KiB.
const MAX_ARGUMENT_BYTES = 100_000;

/** The prompt as an argument or a paste. A longer one is named by its file. */
export function promptText({ text, file }: Prompt): string {
  if (Buffer.byteLength(text) <= MAX_ARGUMENT_BYTES) return text;
  return `Your instructions are in ${file}. Read all of that file, then carry them out.`;
}
