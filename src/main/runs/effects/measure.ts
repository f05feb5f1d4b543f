// Runs a metric's command in several lanes, one at a time and interleaved, so that drift falls on all alike.
import { headline } from '#shared/text';
import { getLane, type Lane } from '../../lanes/lane.ts';
import { isPresent } from '../../lanes/open.ts';
import type { MeasureRequest, Series } from '../actions.ts';
import type { Step } from '../step.ts';
import { describeExit, outputTail, restartWhenLost, runCommand, succeeded } from './command.ts';
import { offerGrant } from './grant.ts';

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
      const exit = await runCommand(step, lane, { purpose: 'check', terminal, line: command });
      if (!exit) return null;

      const output = outputTail(step, terminal);
      const broken = { purpose: 'check', what: `the metric \`${command}\``, terminal, output } as const;
      if (offersGrant && !succeeded(exit) && (await offerGrant(step, lane, broken))) return null;
      const value = succeeded(exit) ? readNumber(output) : describeExit(exit);
      if (typeof value === 'string') series.failure = { detail: value, output, terminal };
      // Round 0 is the warm-up.
      else if (round > 0) series.samples.push(value);
    }
  }
  return entries.map(({ series }) => series);
}

/** The number, or what is wrong. A unit is refused, since "1.2 s" would otherwise beat "900 ms". */
export function readNumber(output: string): number | string {
  const line = output.split('\n').at(-1)?.trim() ?? '';
  if (NUMBER.test(line) && Math.abs(Number(line)) < LARGEST) return Number(line);
  const found = line ? `its last line was "${headline(line)}"` : 'it printed nothing';
  return `printed no number: ${found}. Its last line must be the number alone, such as 84.2`;
}
