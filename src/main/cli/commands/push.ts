import { Command } from 'commander';
import type { PullRequest, PushRequest } from '#shared/api/forge';
import { describePushed, type PullPreview } from '#shared/forge';
import { withProject } from '../action.ts';

export const push: Command = publishing('push', 'push a finished run’s branch, or a kept hypothesis’s').action(
  (run: string, task: string | undefined, options: Omit<PushRequest, 'run'>, command: Command) =>
    withProject(command, async ({ session }) => {
      const pushed = await session.use((api) => api.pushBranch({ ...options, run, task }));
      return { data: pushed, text: describePushed(pushed) };
    }),
);

export const pullRequest: Command = publishing('pull-request', 'push it, and open a pull request with its report')
  .alias('pr')
  .option('--base <branch>', 'default: the one that the run started from')
  .option('--title <text>', 'default: the run’s')
  .option('--draft', 'open it as a draft')
  .option('--dry-run', 'print what would be opened, and publish nothing')
  .action(
    (
      run: string,
      task: string | undefined,
      { dryRun, ...options }: Omit<PullRequest, 'run'> & { dryRun?: boolean },
      command: Command,
    ) =>
      withProject(command, async ({ session }) => {
        const request = { ...options, run, task };
        if (dryRun) {
          const preview = await session.use((api) => api.previewPull(request));
          const { baseCommits, ...rest } = preview;
          return { data: { ...rest, base_commits: baseCommits }, text: describePreview(preview) };
        }
        const pull = await session.use((api) => api.openPull(request));
        const state = pull.created ? 'Opened' : 'This run has the pull request';
        const lines = [
          `${state} ${pull.url}`,
          pull.note,
          `To see it through CI and review: espalier babysit ${pull.number}`,
        ];
        return { data: pull, text: lines.filter(Boolean).join('\n') };
      }),
  );

function publishing(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .argument('<run>')
    .argument('[hypothesis]', 'in a lab that has kept several')
    .option('--remote <name>', 'default: remote.pushDefault, or origin')
    .option('--branch <name>', 'its name on the remote')
    .option('--include-base', 'also publish the uncommitted files or unpushed commits that the run started from');
}

function describePreview({ repo, base, remote, branch, title, body, baseCommits, notes }: PullPreview): string {
  const under = baseCommits.subjects.map((subject) => `It would also publish: ${subject}`);
  return [`${branch} on ${remote}, into ${base} of ${repo}`, ...under, ...notes, '', `# ${title}`, '', body].join('\n');
}
