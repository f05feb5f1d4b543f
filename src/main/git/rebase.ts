// The parts of a rebase that the engine drives one commit at a time, so that no half-done rebase outlives a step.
import { quitCherryPick } from './cherry-pick.ts';
import { commitTree } from './commit.ts';
import type { Identity } from './identity.ts';
import { checkoutTree } from './reset.ts';
import { git, gitLine, gitRecords } from './run.ts';
import { stageFiles } from './stage.ts';

export interface Range {
  tip: string;
  onto: string;
  /** Earlier tips of the base. Their commits are not the branch's own, though the base no longer has them. */
  formerBases?: string[];
}

export interface Conflict {
  commit: string;
  subject: string;
  paths: string[];
  /** Git's own account of it. */
  output: string;
  /** The rebase so far. */
  head: string;
  /** A commit on top of `head` with the files as git left them, markers and all. */
  marked: string;
}

const KEEP_MESSAGE = ['--allow-empty-message', '--cleanup=verbatim'];

/** Oldest first, less merges and the commits whose change the base already has. */
export function listOwnCommits(cwd: string, range: Range): Promise<string[]> {
  return listCommits(cwd, range, ['--no-merges', '--cherry-pick', '--topo-order', '--reverse']);
}

/** A merge that changed something itself. A rebase leaves merges out, and would lose that change. */
export async function findMergeWithChanges(cwd: string, range: Range): Promise<string | null> {
  for (const merge of await listCommits(cwd, range, ['--merges'])) {
    if (await gitLine(cwd, ['diff-tree', '--cc', '--no-commit-id', merge])) return merge;
  }
  return null;
}

async function listCommits(cwd: string, { tip, onto, formerBases = [] }: Range, flags: string[]): Promise<string[]> {
  const revisions = [`${onto}...${tip}`, ...formerBases.map((commit) => `^${commit}`)];
  const lines = await gitLine(cwd, ['rev-list', '--ignore-missing', '--right-only', ...flags, ...revisions, '--']);
  return lines.split('\n').filter(Boolean);
}

/** Puts a commit on top of HEAD, or drops it if it has become empty. After a conflict, the files are as git left them. */
export async function pickCommit(cwd: string, commit: string, identity: Identity): Promise<Conflict | null> {
  const args = ['cherry-pick', '--ff', '--allow-empty', ...KEEP_MESSAGE, commit];
  const { exitCode, stdout } = await git(cwd, args, { config: identity, expect: [0, 1] });
  if (exitCode === 0) return null;

  const paths = await gitRecords(cwd, ['diff-files', '--name-only', '--diff-filter=U', '-z']);
  await quitCherryPick(cwd);
  if (paths.length === 0) {
    // Throws unless the commit did become empty.
    await git(cwd, ['diff-index', '--quiet', '--cached', 'HEAD']);
    return null;
  }
  const head = await gitLine(cwd, ['rev-parse', 'HEAD']);
  const subject = await show(cwd, commit, '%s');
  const tree = await stageFiles(cwd, { present: paths, deleted: [] });
  const marked = await commitTree(cwd, { tree, parent: head, message: `Unresolved: ${subject}`, identity });
  return { commit, subject, paths, output: stdout, head, marked };
}

export async function listFilesWithMarkers(cwd: string, commit: string, paths: string[]): Promise<string[]> {
  const args = ['grep', '--no-color', '-lzE', '^(<{7,}|>{7,}) ', commit, '--'];
  const named = await gitRecords(cwd, [...args, ...paths.map((path) => `:(literal)${path}`)], { expect: [0, 1] });
  return named.map((name) => name.slice(commit.length + 1));
}

/** Commits the files of `resolved` on HEAD, with the author and message of `original`, unless they change nothing. */
export async function commitResolution(
  cwd: string,
  resolution: { original: string; resolved: string; trailer: string; identity: Identity },
): Promise<void> {
  const { original, resolved, trailer, identity } = resolution;
  await checkoutTree(cwd, resolved);
  const { exitCode } = await git(cwd, ['diff-index', '--quiet', '--cached', 'HEAD'], { expect: [0, 1] });
  if (exitCode === 0) return;
  const [author, date, message = ''] = (await show(cwd, original, '%an <%ae>%x00%aI%x00%B')).split('\0');
  const flags = [`--author=${author}`, `--date=${date}`, '--file=-', `--trailer=${trailer}`];
  // Not `--reuse-message`: after a message that lacks its last newline, the trailer would join the subject.
  await git(cwd, ['commit', '--quiet', ...KEEP_MESSAGE, ...flags], {
    config: identity,
    input: `${message.trimEnd()}\n`,
  });
}

function show(cwd: string, commit: string, format: string): Promise<string> {
  return gitLine(cwd, ['show', '--no-patch', '--no-show-signature', `--format=${format}`, commit, '--']);
}
