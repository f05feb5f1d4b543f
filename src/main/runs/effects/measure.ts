// Runs a metric's command in several lanes, one at a time and interleaved, so that drift falls on all alike.
import { headline, someOf } from '#shared/text';
import { readStatus } from '../../git/status.ts';
import { getLane, type Lane } from '../../lanes/lane.ts';
import { isPresent } from '../../lanes/open.ts';
import type { MeasureRequest, Series } from '../actions.ts';
import { scopeMatcher } from '../scope.ts';
import type { Step } from '../step.ts';
import { describeExit, outputTail, restartWhenLost, runCommand, succeeded } from './command.ts';
import { offerGrant } from './grant.ts';

const OUTPUT_HEADING = '── standard output ──';
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
// Sums and differences of anything larger could overflow.
const LARGEST = 1e300;

export async function measure(step: Step, request: MeasureRequest): Promise<Series[] | null> {
  const lanes = request.lanes.map((name) => getLane(step.project, step.run.id, name));
  if (!lanes.every(isPresent)) return null;
  return restartWhenLost(step, () => takeSamples(step, lanes, request));
}

/** Each run has its own terminal, named by its place, so that after a crash the finished ones are only read. */
async function takeSamples(step: Step, lanes: Lane[], request: MeasureRequest): Promise<Series[] | null> {
  const { command, runs, offersGrant } = request;
  const entries = lanes.map((lane, index) => {
    const series: Series = { samples: [], failure: null };
    return { lane, index, series };
  });
  for (let round = 0; round <= runs; round++) {
    const first = round % entries.length;
    for (const { lane, index, series } of [...entries.slice(first), ...entries.slice(0, first)]) {
      if (series.failure) continue;
      const terminal = `${step.row.attempt}-${round}-${index}`;
      step.signal.throwIfAborted();
      step.change({ terminal });
      const exit = await runCommand(step, lane, { purpose: 'check', terminal, line: withOutputLast(command) });
      if (!exit) return null;

      const streams = outputTail(step, terminal)
        .split(OUTPUT_HEADING)
        .map((text) => text.trim());
      const output = streams.filter(Boolean).join('\n');
      const broken = { purpose: 'check', what: `the metric \`${command}\``, terminal, output } as const;
      if (offersGrant && !succeeded(exit) && (await offerGrant(step, lane, broken))) return null;
      const value = succeeded(exit) ? readNumber(streams.at(-1) ?? '') : describeExit(exit);
      if (typeof value === 'string') series.failure = { detail: value, output, terminal };
      // Round 0 is the warm-up.
      else if (round > 0) series.samples.push(value);
    }
    if (round === 0 || round === runs) await failTampering(entries, request.protect ?? [], step.row.terminal ?? '');
  }
  return entries.map(({ series }) => series);
}

/** A terminal mixes the two streams, and a warning or a debug line on standard error is not the number. */
function withOutputLast(command: string): string {
  const file = 'espalier_output=$(mktemp)';
  const show = `printf '\\n%s\\n' '${OUTPUT_HEADING}'; cat "$espalier_output"; rm "$espalier_output"`;
  return `${file}\n(\n${command}\n) > "$espalier_output"\nstatus=$?\n${show}\nexit $status`;
}

/** A lane's code can rewrite the benchmark as it runs. What a build changes in the base too is no tampering. */
async function failTampering(
  entries: { lane: Lane; series: Series }[],
  protect: string[],
  terminal: string,
): Promise<void> {
  if (protect.length === 0) return;
  const isProtected = scopeMatcher(protect);
  const changes = await Promise.all(
    entries.map(async ({ lane }) => (await readStatus(lane.path)).changed.filter(isProtected)),
  );
  for (const [index, { series }] of entries.entries()) {
    const own = changes[index]?.filter((path) => !changes[0]?.includes(path)) ?? [];
    const detail = `found protected files changed by its code: ${someOf(own)}`;
    if (own.length > 0) series.failure = { detail, output: '', terminal, changedProtected: true };
  }
}

/** The number, or what is wrong. A unit is refused, since "1.2 s" would otherwise beat "900 ms". */
export function readNumber(output: string): number | string {
  const line = output.split('\n').at(-1)?.trim() ?? '';
  if (NUMBER.test(line) && Math.abs(Number(line)) < LARGEST) return Number(line);
  const found = line ? `its last line was "${headline(line)}"` : 'it printed nothing on standard output';
  return `printed no number: ${found}. Its last line must be the number alone, such as 84.2`;
}
