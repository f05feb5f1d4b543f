// Sign-in, issues, and a run’s way to its remote and its pull request.
import { z } from 'zod';
import { autonomySchema } from '../config.ts';
import {
  type IssuePage,
  type IssueWithComments,
  type ListedIssue,
  MAX_ISSUES_PER_RUN,
  type OpenedPull,
  type Publication,
  type PullPreview,
  type Pushed,
  type SignIn,
  TRACKERS,
} from '../forge.ts';
import { oneOf, text } from '../lenient.ts';
import type { RunSummary } from '../run.ts';
import { base, nothing, run } from './inputs.ts';

const tracker = oneOf(TRACKERS);
const word = text.max(200);

const issueFilter = z.object({
  search: word.optional(),
  /** An issue must have all of them. */
  labels: z.array(word).max(20).optional(),
  /** A name, `me` or `none`. */
  assignee: word.optional(),
  /** A title, or `none`. */
  milestone: word.optional(),
  /** Linear's: a key or a name. */
  team: word.optional(),
  /** GitHub's: an allowed owner, or one of its repositories. */
  repo: word.optional(),
  after: text.max(1000).optional(),
});
export type IssueFilter = z.output<typeof issueFilter>;

const push = run.extend({
  /** The hypothesis of a lab that was kept. */
  task: text.optional(),
  remote: word.optional(),
  /** Its name on the remote. */
  branch: word.optional(),
  /** Also publish what lies under the run: a snapshot of uncommitted files, or commits that the base lacks. */
  includeBase: z.boolean().optional(),
});
export type PushRequest = z.output<typeof push>;

const pull = push.extend({ base: word.optional(), title: text.max(256).optional(), draft: z.boolean().optional() });
export type PullRequest = z.output<typeof pull>;

export const forgeInputs = {
  /** Tries the token. */
  signInStatus: z.object({ tracker }),
  /** Tries a token, and keeps it. `host` is the one that the user was shown, and is refused if it has changed. */
  signIn: z.object({
    tracker,
    host: text.optional(),
    token: text.max(1000).regex(/^[!-~]+$/, 'must be one word of plain letters; copy it again'),
  }),
  signOut: z.object({ tracker }),
  /** Why no token can be saved, if none can. */
  keychainProblem: nothing,

  /** Open ones, most recently updated first. */
  listIssues: issueFilter.extend({ tracker }),
  issueComments: z.object({ issue: text.max(2000) }),
  /** Claims the issues, until the run is discarded. Each is a number, an id or a URL. */
  startFromIssues: z.object({
    issues: z.array(text.max(2000)).min(1).max(MAX_ISSUES_PER_RUN, `must be at most ${MAX_ISSUES_PER_RUN} for one run`),
    kind: oneOf(['plan', 'lab']),
    note: z.string().trim().max(4000).optional(),
    autonomy: autonomySchema.optional(),
    ...base,
  }),

  /** Asks no remote. */
  publication: run,
  pushBranch: push,
  /** What `openPull` would do. Publishes nothing. */
  previewPull: pull,
  /** Pushes, and opens a pull request. Repeated, it returns the same one. */
  openPull: pull,
};

export interface ForgeOutputs {
  signInStatus: SignIn;
  signIn: SignIn;
  signOut: SignIn;
  keychainProblem: string | null;
  listIssues: IssuePage<ListedIssue>;
  issueComments: IssueWithComments['comments'];
  startFromIssues: RunSummary;
  publication: Publication;
  pushBranch: Pushed;
  previewPull: PullPreview;
  openPull: OpenedPull;
}
