import { Command } from 'commander';
import { findRepositoryRoot } from '../../git/repository.ts';
import { folderOf } from '../action.ts';
import { EXIT, printResult } from '../output.ts';

const EXIT_FOR = { allow: EXIT.done, ask: EXIT.waiting, deny: EXIT.refused } as const;

export const checkCommand: Command = new Command('check-command')
  .description('show what an agent would be told about a shell line; runs nothing')
  .argument('<line>')
  .action(async (line: string, _options: unknown, command: Command) => {
    const [{ judgeCommand }, { readConfigFile }] = await Promise.all([
      import('../../guard/policy/judge.ts'),
      import('../../settings/load.ts'),
    ]);
    // It needs no project, but a project's own services change the answer.
    const root = await findRepositoryRoot(folderOf(command)).catch(() => null);
    const config = root === null ? null : await readConfigFile(root);
    const ruling = judgeCommand(line, { hasServices: config?.services !== undefined });
    const result = { data: ruling, text: `${ruling.decision}: ${ruling.reason}`, exitCode: EXIT_FOR[ruling.decision] };
    printResult(command.name(), command.optsWithGlobals<{ json?: boolean }>().json === true, result);
  });
