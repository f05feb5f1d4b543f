// What the commands that start a run have in common.
import type { Command } from 'commander';
import type { Api } from '#shared/api';
import { AUTONOMY_LEVELS, type Autonomy } from '#shared/config';
import { describeExpiry, describeOverride } from '#shared/override';
import type { RunSummary } from '#shared/run';
import { count, someOf } from '#shared/text';
import { follow } from './follow.ts';
import { printProgress, type Result } from './output.ts';
import type { Session } from './session.ts';
import { type TeamOptions, withTeamOptions } from './team-options.ts';

export interface StartOptions extends TeamOptions {
  autonomy?: Autonomy;
  base?: string;
  snapshot?: boolean;
}

export function withStartOptions(command: Command): Command {
  return withTeamOptions(command)
    .option('--autonomy <level>', AUTONOMY_LEVELS.join(', '))
    .option('--base <ref>', 'the branch or commit to start from (default: the one checked out)')
    .option('--snapshot', 'start from a snapshot of your uncommitted files');
}

export function followNewRun(
  session: Session,
  options: StartOptions,
  start: (api: Api) => Promise<RunSummary>,
): Promise<Result> {
  return follow(session, async (api) => {
    const { uncommitted } = await api.checkout();
    // Asked first: if the engine went away during a later call, the start would be repeated.
    const { sandbox } = await api.settings();
    const overrides = await api.overrides();
    const started = await start(api);
    printProgress(`Started run ${started.id} from ${started.baseName}.`);
    for (const each of overrides)
      printProgress(`Override ${each.id}: ${describeOverride(each)}, ${describeExpiry(each)}.`);
    if (!sandbox.on) printProgress(`There is no sandbox, so agents keep their own permission prompts. ${sandbox.why}`);
    if (uncommitted.total > 0 && !options.snapshot && !options.base) {
      const files = `${count(uncommitted.total, 'uncommitted file')} (${someOf(uncommitted.files, 3)})`;
      printProgress(`It leaves out ${files}. --snapshot would include them.`);
    }
    return started;
  });
}
