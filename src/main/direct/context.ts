import type { Assignment } from '#shared/config';
import type { ChangeRequest } from '#shared/review';
import type { UpdateRequest } from '../runs/update.ts';

export const DIRECT_LANE = 'direct';

export interface DirectInput {
  /** Null for a shell. */
  agent: Assignment | null;
  /** The command of the project's app, to run in place of a shell. Nothing is committed. */
  app?: string;
  /** Oldest first. It only grows. */
  requests: (DirectRequest | UpdateRequest)[];
}

export interface DirectRequest extends ChangeRequest {
  agent: Assignment;
}
