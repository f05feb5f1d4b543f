import { renderPrompt } from '../prompts.ts';
import { readTestChanges } from './test-changes.ts';

const MAX_SHOWN = 60;

/** For whoever judges a diff. Empty when it leaves the tests that were there alone. */
export async function testChangesBrief(cwd: string, { from, to }: { from: string; to: string }): Promise<string> {
  const changes = await readTestChanges(cwd, from, to);
  if (changes.length === 0) return '';
  const lines = changes.slice(0, MAX_SHOWN).map(({ path, what }) => `${path}: ${what}`);
  if (changes.length > MAX_SHOWN) lines.push(`and ${changes.length - MAX_SHOWN} more`);
  return `\n\n${renderPrompt('test-changes', {}, { changes: lines.join('\n') })}`;
}
