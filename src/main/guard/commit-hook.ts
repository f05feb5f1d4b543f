// The engine's own commits run no hook. A repository's pre-commit hook can run as a check instead, in the sandbox.

const RUNS_HOOK = /^git hook run\b.* pre-commit$/;

/**
 * Such a hook looks at what is staged, and the lane's work is already committed. So it runs with a scratch git
 * directory, in which everything since `base` is staged. Any other line is returned as it is.
 */
export function withStagedChanges(line: string, base: string): string {
  if (!RUNS_HOOK.test(line.trim())) return line;
  return [
    'set -e',
    'hooks=$(git rev-parse --path-format=absolute --git-path hooks)',
    'objects=$(git rev-parse --path-format=absolute --git-path objects)',
    'commit=$(git rev-parse HEAD)',
    'export GIT_WORK_TREE="$(git rev-parse --show-toplevel)" GIT_DIR="$(mktemp -d)"',
    `trap 'rm -rf "$GIT_DIR"' EXIT`,
    'git init --quiet',
    'git config core.hooksPath "$hooks"',
    'echo "$objects" > "$GIT_DIR/objects/info/alternates"',
    `git update-ref HEAD ${base}`,
    'git read-tree "$commit"',
    line,
  ].join('\n');
}
