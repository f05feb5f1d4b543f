// Babysitting pull requests.
import { z } from 'zod';
import type { PullLink, PullStanding } from '../pull.ts';
import type { RunSummary } from '../run.ts';
import { nothing } from './inputs.ts';

export const pullInputs = {
  /** Starts a cycle, or carries on the one that the pull request has. */
  startBabysit: z.object({
    /** A number or a URL. */
    pull: z.union([z.number(), z.string().max(2000)]),
    /** When the run ends. Default: once it is merged or closed. */
    until: z.enum(['ready', 'merged']).optional(),
    /** Also babysit the pull requests below it. */
    stack: z.boolean().optional(),
  }),
  /** The latest cycle of each pull request: the watched ones, then the last few that ended. Asks GitHub nothing. */
  pullBoard: nothing,
  /** The user's open pull requests, from GitHub. */
  ownPulls: nothing,
};

export type BoardRow = PullStanding & { run: RunSummary };

export interface PullOutputs {
  startBabysit: RunSummary;
  pullBoard: BoardRow[];
  ownPulls: (PullLink & { title: string })[];
}
