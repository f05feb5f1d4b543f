import { createInterface } from 'node:readline/promises';
import { printable } from './output.ts';

/** Null when there is no terminal to ask on. Ending the input answers no. */
export async function prompt(question: string): Promise<string | null> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return null;
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await reader.question(printable(question)).catch(() => 'n');
  reader.close();
  return answer.trim().toLowerCase();
}
