// A failed check is run once more on the same tree, where that may save an agent a repair that it does not owe.
import { lstat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { readStatus } from '../../git/status.ts';
import type { Lane } from '../../lanes/lane.ts';
import { listFailedChecks } from '../../store/failed-checks.ts';
import { removeTree } from '../../support/remove.ts';
import type { Exit } from '../../terminals/protocol.ts';
import type { CheckRequest, CheckResult } from '../actions.ts';
import { newFailures } from '../failing-tests.ts';
import type { Step } from '../step.ts';

// Every real failure pays for the second run.
const MAX_RERUN_SECONDS = 300;
const NOT_RUNNABLE = new Set([126, 127]);
const COMPILER_ERROR = / TS\d+: /;

export function deservesRerun(step: Step, check: CheckRequest, exit: Exit, result: CheckResult): boolean {
  if (check.isConfirmed || check.keepsEdits || exit.timedOut || exit.seconds > MAX_RERUN_SECONDS) return false;
  // What fails on the base fails every time, and says nothing about the rest.
  const failures = newFailures(result.failures, check.tolerated ?? []);
  if (NOT_RUNNABLE.has(exit.code) || failures.some((failure) => COMPILER_ERROR.test(failure))) return false;
  // Tests that a repair has not fixed. A failure that names none could be any other.
  const earlier = listFailedChecks(step.project.store, step.run.id, check.command).flat();
  return !failures.some((failure) => earlier.includes(failure));
}

/**
 * Removes what the failed run has created, such as a snapshot, which would make the next one pass.
 * False when it has edited tracked files: it is a formatter, whose failure is no accident.
 */
export async function clearForRerun({ project }: Step, lane: Lane, terminal: string): Promise<boolean> {
  const { changed, untracked, ignored } = await readStatus(lane.path, 'folders');
  const started = (await lstat(project.terminals.files(terminal).events)).birthtimeMs;
  // Some file systems keep no time of creation.
  if (changed.length > 0 || started === 0) return false;
  for (const path of [...untracked, ...ignored].map((each) => resolve(lane.path, each))) {
    const stats = await lstat(path).catch(() => null);
    if (stats && stats.birthtimeMs >= started) await removeTree(path);
  }
  return true;
}

export function flakyResult(first: CheckResult, second: CheckResult): CheckResult {
  const detail = `${first.detail}, then ${second.outcome === 'passed' ? 'passed' : 'failed only as on the base,'} on the same tree. No repair was spent`;
  return { ...second, remark: 'flaky', detail, failedFirst: first.terminal, seconds: first.seconds + second.seconds };
}
