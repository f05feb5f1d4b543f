import { Command, InvalidArgumentError } from 'commander';
import type { NewComment } from '#shared/review';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { taskOption } from '../task-option.ts';

interface Options {
  task?: string;
  note?: string;
  comment?: NewComment[];
}

export const requestChanges: Command = new Command('request-changes')
  .description('have an agent change a run’s work, on the same branch; the window’s unsent comments go too')
  .argument('<run>')
  .option('--note <text>', 'what is to change')
  .option(
    '--comment <file:line:text>',
    'a note on one line; repeat it for more. -12 is line 12 before the change',
    addComment,
  )
  .addOption(taskOption())
  .action((run: string, { comment: comments, ...options }: Options, command: Command) =>
    withProject(command, ({ session }) => follow(session, (api) => api.requestChanges({ run, comments, ...options }))),
  );

function addComment(written: string, earlier: NewComment[] = []): NewComment[] {
  const [, path, minus, line, text] = /^(?:\.\/)?(.+?):(-?)([1-9]\d*):\s*(\S.*)$/s.exec(written) ?? [];
  if (!path || !text) throw new InvalidArgumentError('Write it as "src/money.ts:12: Round each line".');
  return [...earlier, { path, side: minus ? 'old' : 'new', line: Number(line), text }];
}
