// Issues, sign-in, and what has been published of a run.

export const TRACKERS = ['github', 'linear'] as const;
export type Tracker = (typeof TRACKERS)[number];
export const TRACKER_NAMES: Record<Tracker, string> = { github: 'GitHub', linear: 'Linear' };

export const MAX_ISSUES_PER_RUN = 10;

export interface IssueLink {
  /** `owner/repository#12` or `ENG-12`. */
  id: string;
  url: string;
}

export interface Issue extends IssueLink {
  title: string;
  body: string;
  isOpen: boolean;
  labels: string[];
  assignees: string[];
  milestone: string | null;
}

export interface IssueWithComments extends Issue {
  comments: { author: string; body: string }[];
}

export interface IssuePage<Item = Issue> {
  issues: Item[];
  /** The `after` of the next page. Null on the last. */
  next: string | null;
  /** Whether there are matches that no page will have. */
  truncated: boolean;
}

export type ListedIssue = Issue & { claimedBy: string | null };

export interface SignIn {
  /** Where its token is sent. Null when the project has no remote that could be a GitHub. */
  host: string | null;
  account: string | null;
  /** A variable's name, `gh` or `saved`. */
  source: string | null;
  /** Why it is off. */
  problem: string | null;
}

export interface PullRef {
  number: number;
  url: string;
}

export interface OpenedPull extends PullRef {
  /** False when the run had it already. */
  created: boolean;
  note: string | null;
}

export interface Pushed {
  remote: string;
  branch: string;
  commit: string;
  /** False when the remote had the commit already. */
  changed: boolean;
}

export interface PullPreview {
  /** `owner/repository`. */
  repo: string;
  base: string;
  /** The remote that the branch goes to, and its name there. */
  remote: string;
  branch: string;
  title: string;
  body: string;
  /** Commits under the run that the base lacks, and that it would publish too. `subjects` has the newest 10. */
  baseCommits: { subjects: string[]; total: number };
  notes: string[];
}

/** What has been done with one branch of a run. */
export interface PublishedBranch {
  /** A lab's hypothesis. */
  task: string | null;
  branch: string;
  pushedTo: string | null;
  pull: PullRef | null;
}

export interface Publication {
  issues: IssueLink[];
  /** The usual one first. Empty too while there is nothing to push. */
  remotes: string[];
  /** Whether it starts from uncommitted files, which a push would publish. */
  isOnSnapshot: boolean;
  /** Empty until there is something to push. */
  branches: PublishedBranch[];
}

export function describeSignIn({ host, account, source }: SignIn): string {
  const from = { gh: 'gh’s token', saved: 'a saved token' }[source ?? ''] ?? source;
  return `Signed in to ${host} as ${account}, with ${from}.`;
}

export function describePushed({ remote, branch, changed }: Pushed): string {
  return changed ? `Pushed ${branch} to ${remote}.` : `${branch} is up to date on ${remote}.`;
}
