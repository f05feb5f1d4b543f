// Runs the project's mutation tool on what the work changed.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readChangedLines } from '../../git/changed-lines.ts';
import { listChangedFiles } from '../../git/diff.ts';
import { firstLink } from '../../guard/sandbox/places.ts';
import type { Lane } from '../../lanes/lane.ts';
import { checkShape } from '../../support/typed-file.ts';
import type { CheckRequest, CheckResult } from '../actions.ts';
import { describeExit, outputTail, runCommand } from '../effects/command.ts';
import { readPlainBytes } from '../effects/outbox.ts';
import { parseResult } from '../perform.ts';
import { Blocked, type Step } from '../step.ts';
import { type ChangedLines, judgeReport, judgeUntested, reportSchema } from './mutation-report.ts';
import type { MutationProbe } from './types.ts';

const MAX_REPORT_BYTES = 64 * 1024 * 1024;
// Linux allows 128 KB for one variable.
const MAX_LIST_BYTES = 100_000;
// Stryker runs only the tests that import a mutated file, and gives up when there are none.
const NO_RELATED_TESTS = /No tests were executed/;
const NO_MUTANTS = /Instrumented [1-9]\d* source file\(s\) with 0 mutant/;
const GLOB_OR_SEPARATOR = /[[\]{}()*?!,:\\]/g;

/** Null when its terminal was lost. */
export async function runMutation(
  step: Step,
  lane: Lane,
  check: CheckRequest,
  probe: MutationProbe,
): Promise<CheckResult | null> {
  const terminal = step.row.attempt;
  const { tool, from } = probe;
  const changed = await readChanges(step.project.paths.root, check.commit, probe);
  const skipped = { outcome: 'passed' as const, remark: 'skipped' as const, failures: [], output: '' };
  if (changed.size === 0) return { ...skipped, detail: 'No line was added or changed', terminal: '', seconds: 0 };

  const file = join(lane.path, tool.report);
  // A report that was committed, or is left from another commit, proves nothing.
  if (!step.project.terminals.wasStarted(terminal) && !firstLink(lane.path, file)) await rm(file, { force: true });
  const env = { ...changeVariables(changed), ESPALIER_BEFORE: from };
  const exit = await runCommand(step, lane, { purpose: 'check', terminal, line: tool.command, env });
  if (!exit) return null;

  // The exit code is not the verdict: a tool fails by a threshold of its own, on the whole of what it mutated.
  const bytes = exit.timedOut || firstLink(lane.path, file) ? null : await readPlainBytes(file, MAX_REPORT_BYTES);
  const json = bytes && parseResult(new TextDecoder().decode(bytes));
  const report = json?.ok ? checkShape(reportSchema, json.value, (path) => path.join('.')) : null;
  const { seconds } = exit;
  if (report?.ok) return { ...judgeReport(report.value, changed, probe), terminal, seconds };

  const output = outputTail(step, terminal);
  // A file of types has no test that imports it, and needs none.
  if (NO_MUTANTS.test(output)) return { ...judgeReport({ files: {} }, changed, probe), terminal, seconds };
  if (NO_RELATED_TESTS.test(output)) return { ...judgeUntested(changed, probe), terminal, seconds };

  const lack = bytes
    ? `${tool.report} is no standard mutation report`
    : `left no report of at most 64 MB at ${tool.report}`;
  const title = `The mutation tool ${describeExit(exit)}, and ${lack}`;
  if (!tool.isBlocking) return { ...skipped, detail: title, terminal, seconds };
  if (probe.hasFailingTests) return { ...skipped, detail: `${title}. It needs every test to pass`, terminal, seconds };
  throw new Blocked({
    title,
    unblock:
      `Make \`${tool.command}\` write that report in ${lane.path}, then try again. ` +
      `For later runs, .espalier/profiles/language/${tool.language}.yaml can change \`command\`, \`report\` and \`mutation\`.`,
    output,
    terminal,
  });
}

/** In the user's checkout, where no agent's `.gitattributes` applies. */
async function readChanges(root: string, commit: string, { from, shares }: MutationProbe): Promise<ChangedLines> {
  const wanted = new Set(shares.flatMap(({ files }) => files));
  const changed: ChangedLines = new Map();
  for (const file of await listChangedFiles(root, from, commit)) {
    const ranges = wanted.has(file.path) && file.added > 0 ? await readChangedLines(root, from, commit, file) : [];
    if (ranges.length > 0) changed.set(file.path, ranges);
  }
  return changed;
}

/** Lists with commas. Tools read each entry as a glob, which can have no range, so an odd name is given whole. */
export function changeVariables(changed: ChangedLines): Record<string, string> {
  const globOf = (path: string): string => path.replaceAll(GLOB_OR_SEPARATOR, '?');
  const files = [...changed.keys()].map(globOf).join();
  const lines = [...changed]
    .flatMap(([path, ranges]) =>
      globOf(path) === path ? ranges.map((range) => `${path}:${range.join('-')}`) : globOf(path),
    )
    .join();
  const fits = (list: string): boolean => Buffer.byteLength(list) <= MAX_LIST_BYTES;
  if (!fits(files))
    throw new Error(`The names of the ${changed.size} changed files are too long to give to a mutation tool.`);
  return { ESPALIER_CHANGED_FILES: files, ESPALIER_CHANGED_LINES: fits(lines) ? lines : files };
}
