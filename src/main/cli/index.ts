import { Command, CommanderError } from 'commander';
import { UserError } from '#shared/errors';
import manifest from '../../../package.json' with { type: 'json' };
import { assign } from './commands/assign.ts';
import { attach } from './commands/attach.ts';
import { babysit, pulls } from './commands/babysit.ts';
import { checkCommand } from './commands/check-command.ts';
import { contract } from './commands/contract.ts';
import { decide } from './commands/decide.ts';
import { demo } from './commands/demo.ts';
import { diff } from './commands/diff.ts';
import { direct } from './commands/direct.ts';
import { discard } from './commands/discard.ts';
import { doctor } from './commands/doctor.ts';
import { init } from './commands/init.ts';
import { insights } from './commands/insights.ts';
import { issues, take } from './commands/issues.ts';
import { addLabCommands, lab } from './commands/lab.ts';
import { addMemoryCommands, memory } from './commands/memory.ts';
import { open } from './commands/open.ts';
import { addOverrideCommands, override } from './commands/override.ts';
import { pause } from './commands/pause.ts';
import { pullRequest, push } from './commands/push.ts';
import { rebase } from './commands/rebase.ts';
import { proposal, scout } from './commands/proposal.ts';
import { report } from './commands/report.ts';
import { requestChanges } from './commands/request-changes.ts';
import { resume } from './commands/resume.ts';
import { revise } from './commands/revise.ts';
import { route } from './commands/route.ts';
import { run } from './commands/run.ts';
import { shell } from './commands/shell.ts';
import { signIn, signOut } from './commands/sign-in.ts';
import { status } from './commands/status.ts';
import { stop } from './commands/stop.ts';
import { addTaskCommands, tasks } from './commands/tasks.ts';
import { profiles } from './commands/profiles.ts';
import { trust } from './commands/trust.ts';
import { tryIt } from './commands/try.ts';
import { update } from './commands/update.ts';
import { usage } from './commands/usage.ts';
import { printError } from './output.ts';

const program: Command = new Command('espalier')
  .description('A control room for coding agents. Describe the work, approve the plan, and leave.')
  .version(manifest.version)
  .option('-C <dir>', 'the project (default: the current folder)')
  .option('--json', 'print one JSON object')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => {} })
  .exitOverride();

for (const command of [
  open,
  demo,
  trust,
  profiles,
  run,
  route,
  lab,
  issues,
  take,
  push,
  pullRequest,
  babysit,
  pulls,
  decide,
  revise,
  resume,
  pause,
  stop,
  assign,
  override,
  status,
  usage,
  insights,
  report,
  contract,
  diff,
  requestChanges,
  rebase,
  tryIt,
  shell,
  discard,
  direct,
  attach,
  init,
  scout,
  memory,
  tasks,
  proposal,
  update,
  signIn,
  signOut,
  doctor,
  checkCommand,
]) {
  program.addCommand(command.copyInheritedSettings(program), { isDefault: command === open });
}
addLabCommands();
addMemoryCommands();
addTaskCommands();
addOverrideCommands();

let commandName: string = 'espalier';
program.hook('preSubcommand', (_program, command) => {
  commandName = command.name();
});
// A reader such as `head` may leave before we have finished.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
  const json = process.argv.includes('--json');
  if (!(error instanceof CommanderError)) printError(commandName, json, error);
  else if (error.exitCode !== 0) {
    const cause = error.message.replace(/^error: /, '').replace(/(?<![.)])$/, '.');
    const hint = error.code === 'commander.excessArguments' ? ' Put quotes around text of several words.' : '';
    const message = `${cause}${hint} See \`espalier --help\`.`;
    printError(commandName, json, new UserError('bad_input', message));
  }
});
