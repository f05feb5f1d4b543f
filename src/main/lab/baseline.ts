// The base: which checks already fail on it, and whether the metric gives a number there at all.
import { type Dossier, type DossierOption, STOP } from '#shared/dossier';
import type { LabCheck, Metric } from '#shared/lab';
import type { Tolerated } from '#shared/progress';
import { judgeCommand } from '../guard/policy/judge.ts';
import type { Series } from '../runs/actions.ts';
import { failuresOf } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { ask, perform } from '../runs/perform.ts';
import type { LabRun } from './context.ts';
import { BASE_LANE, prepareBase, toLabChecks } from './gate-lanes.ts';

export interface Baseline {
  checks: LabCheck[];
  tolerated: Tolerated;
  /** The lab's, with the command that the user corrected it to, if they did. */
  metric: Metric | null;
}

const CHANGE_METRIC: DossierOption = {
  id: 'command',
  label: 'Use another command',
  effect: 'Your note becomes the metric’s command, for the whole lab.',
  note: 'required',
};

export function establishBase(flow: Flow, lab: LabRun): Baseline {
  for (let { metric } = lab.input; ;) {
    const ran = prepareBase(flow, lab, 'Base');
    const baseline = { checks: toLabChecks(ran), tolerated: failuresOf(ran), metric };
    if (!metric) return baseline;

    const { command } = metric;
    const probe = { lanes: [BASE_LANE], command, runs: 0, exclusive: false, offersGrant: true };
    const [series] = perform(flow, 'measure', probe) ?? [];
    if (!series) continue;
    if (!series.failure) return baseline;
    const { option, note } = ask(flow, unmeasuredBase(command, series.failure, [CHANGE_METRIC]));
    const isUsable = option === CHANGE_METRIC.id && judgeCommand(note, { hasServices: true }).decision !== 'deny';
    if (isUsable) metric = { ...metric, command: note };
  }
}

export function unmeasuredBase(
  command: string,
  { detail, output, terminal }: NonNullable<Series['failure']>,
  otherOptions: DossierOption[] = [],
): Dossier {
  return {
    form: 'blocked',
    gate: 'blocked',
    reason: 'missing_input',
    title: 'The metric gives no number on the base',
    why: 'Every lane is compared with the base, so none can be ranked without it.',
    unblock: `\`${command}\` must exit with 0 and print the number as its last line. It runs on the base commit, so it cannot see uncommitted files.`,
    verified: [{ text: `The metric ${detail}`, passed: false, terminal }],
    output,
    lane: BASE_LANE,
    options: [
      { id: 'retry', label: 'Try again', effect: 'Checks and measures the base again.' },
      ...otherOptions,
      STOP,
    ],
  };
}
