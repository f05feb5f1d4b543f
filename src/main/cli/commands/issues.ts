import { Command } from 'commander';
import type { IssueFilter } from '#shared/api/forge';
import type { ListedIssue } from '#shared/forge';
import { headline } from '#shared/text';
import { withProject } from '../action.ts';
import { followNewRun, type StartOptions, withStartOptions } from '../start.ts';

interface ListOptions extends Omit<IssueFilter, 'labels' | 'search'> {
  linear?: boolean;
  label?: string[];
}

export const issues: Command = new Command('issues')
  .description('list open issues on GitHub or Linear')
  .argument('[search]', 'words to look for')
  .option('--linear', 'list Linear’s, not GitHub’s')
  .option('--label <name>', 'repeat it to require several', (name: string, all?: string[]) => [...(all ?? []), name])
  .option('--assignee <name>', 'a name, me or none')
  .option('--milestone <title>', 'a title, or none')
  .option('--team <key>', 'a Linear team; implies --linear')
  .option('--repo <owner[/name]>', 'of an owner that `issues.owners` allows')
  .option('--after <page>', 'the page to list, as the one before it says')
  .action((search: string | undefined, { linear, label, ...filter }: ListOptions, command: Command) =>
    withProject(command, async ({ session }) => {
      const tracker = linear || filter.team ? 'linear' : 'github';
      const page = await session.use((api) =>
        api.listIssues({ tracker, search: search?.trim() || undefined, labels: label, ...filter }),
      );
      const width = Math.max(0, ...page.issues.map(({ id }) => id.length));
      const lines = [
        ...page.issues.map((issue) => `${issue.id.padEnd(width)}  ${describeIssue(issue)}`),
        page.issues.length === 0 && 'No open issue matches.',
        page.next && `There are more: add --after ${page.next}`,
        page.truncated && 'GitHub does not list them all. Narrow the search.',
      ];
      const listed = page.issues.map(({ isOpen: _isOpen, claimedBy, ...issue }) => ({
        ...issue,
        claimed_by: claimedBy,
      }));
      return { data: { ...page, issues: listed }, text: lines.filter(Boolean).join('\n') };
    }),
  );

export const take: Command = withStartOptions(new Command('take'))
  .description('claim issues, and start a plan or a lab from them')
  .argument('<issue...>', '12, owner/repository#12, ENG-12 or a URL')
  .option('--lab', 'race hypotheses that the lead proposes, instead of planning')
  .option('--note <text>', 'your own words to go with the issues')
  .action((named: string[], { lab, ...options }: StartOptions & { lab?: boolean; note?: string }, command: Command) =>
    withProject(command, ({ session }) =>
      followNewRun(session, options, (api) =>
        api.startFromIssues({ issues: named, kind: lab ? 'lab' : 'plan', ...options }),
      ),
    ),
  );

function describeIssue({ title, labels, assignees, milestone, claimedBy }: ListedIssue): string {
  const facts = [...labels, ...assignees.map((name) => `@${name}`), milestone, claimedBy && `claimed by ${claimedBy}`];
  const shown = facts.filter(Boolean).join(', ');
  return `${headline(title, 100)}${shown ? `  (${headline(shown, 200)})` : ''}`;
}
