import { Command } from 'commander';
import { describeProblem } from '#shared/knowledge';
import { describeStatus, type TaskList } from '#shared/tasks';
import { headline } from '#shared/text';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { columns } from '../format.ts';
import { followNewRun, type StartOptions, withStartOptions } from '../start.ts';

const MAX_INDENT = 6;

export const tasks: Command = new Command('tasks')
  .description('list the tasks in the project’s memory, or start or finish one')
  .option('--all', 'list the archived ones too')
  .action(({ all }: { all?: boolean }, command: Command) =>
    withProject(command, async ({ session }) => {
      const list = await session.use((api) => api.listTasks());
      const shown = list.tasks.filter(({ isArchived }) => all || !isArchived);
      const hidden = list.tasks.length - shown.length;
      const blocks = [
        columns(shown.map(toRow)) || 'There is no open task. Each run makes one.',
        hidden > 0 && `${hidden} archived. --all lists them.`,
        list.problems.map(describeProblem).join('\n'),
      ];
      return {
        data: { tasks: shown.map(toJson), problems: list.problems },
        text: blocks.filter(Boolean).join('\n\n'),
      };
    }),
  );

/** Called once `tasks` has the program's settings, which these inherit. */
export function addTaskCommands(): void {
  withStartOptions(tasks.command('start'))
    .alias('continue')
    .description('start a run on a task, or carry on the one that it has')
    .argument('<task>')
    .action((task: string, options: StartOptions, command: Command) =>
      withProject(command, ({ session }) =>
        followNewRun(session, options, (api) => api.startTask({ task, ...options })),
      ),
    );
  tasks
    .command('finish')
    .description('archive and journal a task whose work was done outside a run, on a new branch')
    .argument('<task>')
    .option('--summary <text>', 'for the journal')
    .action((task: string, { summary }: { summary?: string }, command: Command) =>
      withProject(command, ({ session }) => follow(session, (api) => api.finishTask({ task, summary }))),
    );
}

function toRow(task: TaskList['tasks'][number]): string[] {
  const { name, depth, title, children, childrenDone, run, branch, pullUrl } = task;
  const facts = [
    children.length > 0 && `${childrenDone} of ${children.length} children done`,
    run && `run ${run}`,
    branch,
    pullUrl,
  ];
  const indent = '  '.repeat(Math.min(depth, MAX_INDENT));
  return [indent + name, headline(describeStatus(task), 30), headline(title, 50), facts.filter(Boolean).join(', ')];
}

function toJson(task: TaskList['tasks'][number]): object {
  const { name, path, title, status, isArchived, priority, assignee, parent, children, branch, pullUrl, run } = task;
  return {
    name,
    path,
    title,
    status,
    archived: isArchived,
    priority,
    assignee,
    parent,
    children,
    branch,
    pr_url: pullUrl,
    run,
  };
}
