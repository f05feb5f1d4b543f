// The command policy. It explains a refusal early; the sandbox is what holds when a command gets past it.
import type { CommandRuling } from '#shared/guard';
import { denialOf } from './denials.ts';
import { findInvocations, TooComplex } from './invocations.ts';
import { irreversibleEffect, type Surroundings } from './irreversible.ts';
import type { Invocation } from './words.ts';

const MAX_LINE_LENGTH = 1024 * 1024;

/** The strictest ruling on any command in the line. */
export function judgeCommand(line: string, surroundings: Surroundings = { hasServices: false }): CommandRuling {
  const invocations = line.length <= MAX_LINE_LENGTH ? parseWithinLimits(line) : null;
  if (!invocations) {
    return {
      decision: 'deny',
      reason: 'This command is too long or too deeply nested to check. Split it into simpler ones.',
    };
  }
  for (const invocation of invocations) {
    const reason = denialOf(invocation);
    if (reason) return { decision: 'deny', reason };
  }
  for (const invocation of invocations) {
    const effect = irreversibleEffect(invocation, surroundings);
    if (effect)
      return { decision: 'ask', reason: `It ${effect}, which cannot be undone, so it needs the user’s approval.` };
  }
  return { decision: 'allow', reason: 'Nothing in it merges, pushes or has an effect that cannot be undone.' };
}

function parseWithinLimits(line: string): Invocation[] | null {
  try {
    return findInvocations(line);
  } catch (error) {
    if (error instanceof TooComplex || error instanceof RangeError) return null;
    throw error;
  }
}
