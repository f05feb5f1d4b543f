import { UserError } from '#shared/errors';
import type { Handlers } from './context.ts';

type Method = 'startLab' | 'findings' | `${'add' | 'cancel' | 'retry' | 'fork' | 'keep' | 'continue'}Hypothesis`;

function refuse(): never {
  throw new UserError('failed', 'This build cannot run a lab.');
}

export const labHandlers: Handlers<Method> = {
  startLab: refuse,
  addHypothesis: refuse,
  cancelHypothesis: refuse,
  retryHypothesis: refuse,
  forkHypothesis: refuse,
  keepHypothesis: refuse,
  continueHypothesis: refuse,
  findings: refuse,
};
