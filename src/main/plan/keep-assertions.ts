// A refactoring plan may not change the assertions that exist. Doing so costs a repair.
import { z } from 'zod';
import { text } from '#shared/lenient';
import { count, someOf } from '#shared/text';
import { parseResult } from '../runs/perform.ts';
import { scopeMatcher } from '../runs/scope.ts';
import { digest } from '../support/paths.ts';
import { type Failure, performFor, type Work } from './work.ts';

const MAX_RENAMES = 100;
const MAX_SHOWN = 40;

const name = text.max(200);
export const renameFields = { renamed: z.array(z.object({ from: name, to: name })).optional() };
const renamesSchema = z.object(renameFields);

/** The user's own request for changes may be to change a test. */
export function isRefactoring({ run, state }: Work): boolean {
  return run.plan.refactor === true && !state.task.id.startsWith('changes+');
}

/** Adds a turn's renames to the task's. */
export function takeRenames({ state }: Work, output: string | null): void {
  const json = parseResult(output);
  const written = json.ok ? renamesSchema.safeParse(json.value).data?.renamed : undefined;
  if (!written) return;
  const byOldName = new Map([...(state.renamed ?? []), ...written].map((rename) => [rename.from, rename]));
  state.renamed = [...byOldName.values()].slice(0, MAX_RENAMES);
}

/** Against the run's tip, so the tests that an earlier Wave added are held too, and the task's own new ones are not. */
export function checkAssertions(work: Work, commit: string): Failure | null {
  const { run, state } = work;
  const { id, scope } = state.task;
  const claimed = state.renamed ?? [];
  const request = { base: run.run.base, from: run.progress.tip, to: commit, renamed: claimed };
  const compared = performFor(work, 'compareTests', request);
  state.renamed = compared.renamed;

  // A repair of a candidate stands on the work of the Wave's other tasks, which answer for their own.
  const isInScope = scopeMatcher(scope);
  const isOwn = (path: string): boolean =>
    work.start === run.progress.tip || isInScope(path) || state.widened.some((file) => file.path === path);
  const changes = compared.changes.filter(({ path }) => isOwn(path));
  const passed = changes.length === 0;
  const files = someOf([...new Set(changes.map(({ path }) => path))]);
  const detail = passed ? '' : `made ${count(changes.length, 'change')} to the existing tests in ${files}`;
  performFor(work, 'finding', { gate: `Task ${id}`, name: 'assertions', task: id, commit, passed, detail });
  if (passed) return null;

  const refused = claimed.filter(({ from }) => !compared.renamed.some((rename) => rename.from === from));
  const output = [
    ...changes.slice(0, MAX_SHOWN).map(({ path, what }) => `${path}: ${what}`),
    ...(changes.length > MAX_SHOWN ? [`and ${changes.length - MAX_SHOWN} more`] : []),
    ...refused.map(({ from, to }) => `The code outside the tests shows no rename of ${from} to ${to}.`),
    `Put them back as they are in ${run.progress.tip}. If they must change, the plan has to be revised not to be a refactoring.`,
  ].join('\n');
  const summary = `The plan is a refactoring, and this work ${detail}`;
  return { source: 'verify', summary, output, terminal: '', signature: digest(output) };
}
