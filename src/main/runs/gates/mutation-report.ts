// Scores a report in the standard mutation testing format, on the lines that the work changed.
import { posix } from 'node:path';
import { z } from 'zod';
import { count, headline, someOf } from '#shared/text';
import type { LineRange } from '../../git/changed-lines.ts';
import type { CheckResult } from '../actions.ts';
import type { MutationProbe, MutationShare } from './types.ts';

const MAX_SURVIVORS_SHOWN = 30;
const CAUGHT = new Set(['Killed', 'Timeout']);
const MISSED = new Set(['Survived', 'NoCoverage']);
const WHY_MISSED: Record<string, string> = {
  NoCoverage: ' (no test runs this line)',
  Ignored: ' (switched off by this work, which counts as missed)',
};
const SWITCHES_OFF = /\bStryker\s+disable\b|"stryker4s\.|\bExcludeFromCodeCoverage\b/;

const positionSchema = z.object({ line: z.number(), column: z.number() });
const mutantSchema = z.object({
  mutatorName: z.string(),
  replacement: z.string().optional(),
  status: z.enum(['Killed', 'Survived', 'NoCoverage', 'CompileError', 'RuntimeError', 'Timeout', 'Ignored', 'Pending']),
  location: z.object({ start: positionSchema, end: positionSchema }),
});
export const reportSchema = z.object({
  files: z.record(z.string(), z.object({ source: z.string().default(''), mutants: z.array(mutantSchema) })),
});

type Report = z.output<typeof reportSchema>;
type Mutant = z.output<typeof mutantSchema> & { path: string; lines: string[]; isMissed: boolean };
export type ChangedLines = Map<string, LineRange[]>;
export type Verdict = Pick<CheckResult, 'outcome' | 'remark' | 'detail' | 'failures' | 'output' | 'culprits'>;

interface Score extends MutationShare {
  total: number;
  survivors: Mutant[];
  /** Those that the tool did not try, or could not. */
  untried: number;
}

/** A score is no pass if the work has also changed how it is measured. */
export function judgeReport(report: Report, changed: ChangedLines, probe: MutationProbe): Verdict {
  const { changedConfig } = probe;
  const verdict = judgeMutants(mutantsOn(changed, report, changedConfig.length > 0), probe);
  if (verdict.outcome === 'failed' || changedConfig.length === 0) return verdict;
  const detail = `${verdict.detail}. The work changed the tool’s own settings, in ${someOf(changedConfig)}`;
  return { ...verdict, remark: 'advisory', detail };
}

function judgeMutants(all: Mutant[], { tool, shares }: MutationProbe): Verdict {
  const byFile = Map.groupBy(all, ({ path }) => path);
  const scores = shares.map((share): Score => {
    const mutants = share.files.flatMap((path) => byFile.get(path) ?? []);
    const survivors = mutants.filter(({ isMissed }) => isMissed);
    const total = survivors.length + mutants.filter(({ status }) => CAUGHT.has(status)).length;
    return { ...share, total, survivors, untried: mutants.length - total };
  });
  const low = scores.filter((score) => score.total > 0 && percentOf(score) < score.floor);
  const blocking = low.filter(({ total, minMutants }) => tool.isBlocking && total >= minMutants);
  if (blocking.length > 0) {
    const survivors = blocking.flatMap((score) => score.survivors);
    return {
      outcome: 'failed',
      detail: `found tests too weak: ${blocking.map(describeScore).join('; ')}`,
      failures: survivors.map(
        ({ path, mutatorName, replacement = '' }) => `${path} ${mutatorName} ${headline(replacement)}`,
      ),
      output: listSurvivors(survivors),
      culprits: blocking.map(({ task }) => task),
    };
  }

  const passed = { outcome: 'passed' as const, failures: [], output: '' };
  const measured = scores.filter(({ total, untried }) => total + untried > 0);
  if (measured.length === 0)
    return { ...passed, remark: 'skipped', detail: 'The tool made no mutant on the changed lines' };
  const detail = measured.map(describeScore).join('; ');
  const isWhole = measured.every(({ total }) => total > 0) && all.every(({ status }) => status !== 'Pending');
  if (low.length === 0) return { ...passed, detail, remark: isWhole ? undefined : 'advisory' };
  const why = tool.isBlocking ? 'Too few mutants to block' : `Mutation does not block for ${tool.language}`;
  return { ...passed, remark: 'advisory', detail: `${detail}. ${why}` };
}

/** For a tool that found no test of the changed files, and so made no mutants. Each changed line counts as one. */
export function judgeUntested(changed: ChangedLines, { tool, shares }: MutationProbe): Verdict {
  const linesOf = ({ files }: MutationShare): number =>
    files.flatMap((path) => changed.get(path) ?? []).reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const blocking = shares.filter((share) => tool.isBlocking && share.floor > 0 && linesOf(share) >= share.minMutants);
  const files = someOf([...changed.keys()]);
  if (blocking.length === 0)
    return { outcome: 'passed', remark: 'advisory', detail: `No test runs ${files}`, failures: [], output: '' };
  const culprits = blocking.map(({ task }) => task);
  return {
    outcome: 'failed',
    detail: `found no test that runs ${files}`,
    failures: [],
    output: `No test runs ${files}.`,
    culprits,
  };
}

/** A mutant that reaches into old lines is left out, since the old tests may be what misses it. */
function mutantsOn(changed: ChangedLines, report: Report, hasChangedConfig: boolean): Mutant[] {
  return Object.entries(report.files).flatMap(([name, { source, mutants }]) => {
    const path = findPath(posix.normalize(name.replaceAll('\\', '/')), changed);
    if (!path) return [];
    const ranges = changed.get(path) ?? [];
    const lines = source.split('\n');
    // Or a repair could pass by switching off the mutants that survive.
    const isIgnoredMissed =
      hasChangedConfig || ranges.some(([first, last]) => SWITCHES_OFF.test(lines.slice(first - 1, last).join('\n')));
    const isMissed = (status: string): boolean => MISSED.has(status) || (isIgnoredMissed && status === 'Ignored');
    return mutants
      .filter(({ location: { start, end } }) => ranges.some(([first, last]) => first <= start.line && end.line <= last))
      .map((mutant) => ({ ...mutant, path, lines, isMissed: isMissed(mutant.status) }));
  });
}

/** A tool may name a file by its whole path, or from a source folder. */
function findPath(name: string, changed: ChangedLines): string | undefined {
  if (changed.has(name)) return name;
  const matches = changed
    .keys()
    .filter((path) => (posix.isAbsolute(name) ? name.endsWith(`/${path}`) : path.endsWith(`/${name}`)));
  return matches.toArray().toSorted((one, other) => other.length - one.length)[0];
}

function percentOf({ total, survivors }: Score): number {
  return (100 * (total - survivors.length)) / total;
}

function describeScore(score: Score): string {
  const { task, total, survivors, floor, untried } = score;
  if (total === 0) return `${task} has ${count(untried, 'mutant')}, and none was tried`;
  const caught = `${task} catches ${total - survivors.length} of ${count(total, 'mutant')}`;
  return `${caught} (${Math.floor(percentOf(score))}%, floor ${floor}%${untried > 0 ? `, ${untried} more not tried` : ''})`;
}

function listSurvivors(survivors: Mutant[]): string {
  const shown = survivors.slice(0, MAX_SURVIVORS_SHOWN).map(({ path, lines, location: { start, end }, ...mutant }) => {
    const original = lines[start.line - 1]?.slice(
      start.column - 1,
      start.line === end.line ? end.column - 1 : undefined,
    );
    const change = `\`${headline(original ?? '', 120)}\` became \`${headline(mutant.replacement ?? mutant.mutatorName, 120)}\``;
    return `${path}:${start.line} ${change}${WHY_MISSED[mutant.status] ?? ''}`;
  });
  const hidden = survivors.length - shown.length;
  const lead = 'Each of these faults was put into the changed code, and every test still passed:';
  return [lead, ...shown, ...(hidden > 0 ? [`And ${hidden} more.`] : [])].join('\n');
}
