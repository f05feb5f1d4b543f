import { describeAssignment } from '#shared/config';
import type { DossierOption } from '#shared/dossier';
import type { LabProgress, LabUnit, UnitState } from '#shared/lab';
import type { RunState } from '../runs/kind.ts';
import type { WayOut } from '../runs/perform.ts';
import type { Hypothesis, LabInput } from './input.ts';

/** One replay of a lab. `progress` is filled in on the way, and is what the window shows. */
export interface LabRun extends RunState<LabInput> {
  progress: LabProgress;
}

/** One attempt at a hypothesis, during one replay. */
export interface Trial {
  lab: LabRun;
  hypothesis: Hypothesis;
  unit: LabUnit;
  /** Names its steps, and the lane of its agent. */
  name: string;
}

const CANCEL: DossierOption = {
  id: 'cancel',
  label: 'Cancel this hypothesis',
  effect: 'Its work is saved under a ref, and the lab goes on without it.',
};

/** Unwinds a trial from the dossier at which the user cancelled it. */
export class Cancelled extends Error {}

export function newTrial(lab: LabRun, hypothesis: Hypothesis): Trial {
  const { id, text, assignment, fork, attempt, keptAs, earlier } = hypothesis;
  const unit: LabUnit = {
    id,
    text,
    agent: describeAssignment(assignment),
    forkOf: fork?.of ?? null,
    attempt,
    state: 'queued',
    outcome: null,
    excluded: null,
    reason: 'Waiting for a lane',
    lane: null,
    commit: null,
    change: { files: 0, added: 0, removed: 0 },
    findings: null,
    checks: [],
    measurement: null,
    againstBase: null,
    verdict: null,
    rank: null,
    tied: false,
    keptAs,
    earlier,
  };
  return { lab, hypothesis, unit, name: trialName(id, attempt) };
}

export function trialName(id: string, attempt: number): string {
  return `${id}-a${attempt}`;
}

/** An attempt's lanes. No agent ever starts in `gate`. */
export function lanesOf(name: string): Record<'work' | 'gate' | 'review', string> {
  return { work: name, gate: `${name}-gate`, review: `${name}-review` };
}

export function gateOf({ unit }: Trial): string {
  return `Hypothesis ${unit.id}`;
}

export function show({ unit }: Trial, state: UnitState, reason: string): void {
  unit.state = state;
  unit.reason = reason;
}

/** Whether it may be ranked, as far as is known. */
export function isContender({ unit }: Trial): boolean {
  return unit.outcome === 'reported' && unit.excluded === null;
}

export function wayOutOf(trial: Trial, lane: string): WayOut {
  const { state, reason } = trial.unit;
  return {
    option: CANCEL,
    task: trial.unit.id,
    lane,
    onBlocked: (title) => show(trial, 'waiting', title),
    onRetry: () => show(trial, state, reason),
    take: () => {
      throw new Cancelled();
    },
  };
}
