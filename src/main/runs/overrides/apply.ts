// Brings a run into line with the overrides, and records each one's start and end among its decisions.
import { isDeepStrictEqual } from 'node:util';
import type { Assignment, Role } from '#shared/config';
import { describeOverride, type Override } from '#shared/override';
import { hasEnded } from '#shared/run';
import { recordDecision } from '../../store/decisions.ts';
import type { Store } from '../../store/open.ts';
import {
  deleteTouch,
  insertTouch,
  listActiveOverrides,
  listTouches,
  releaseHolds,
  type Touch,
} from '../../store/overrides.ts';
import { updateRun } from '../../store/runs.ts';
import type { RunRow } from '../../store/schema.ts';
import { covers } from './cover.ts';

/** Changes the run, in the store and in place. False when there was nothing to do. */
export function applyOverrides(store: Store, run: RunRow, now: number = Date.now()): boolean {
  if (hasEnded(run.status)) return false;
  const active = listActiveOverrides(store, now).filter((override) => covers(override, run));
  const touches = listTouches(store, run.id);
  const begun = active.filter(({ id }) => !touches.some(({ override }) => override.id === id));
  const ended = touches.filter(({ override }) => !active.some(({ id }) => id === override.id));
  if (begun.length + ended.length === 0) return false;

  const changed = { ...run };
  store.transaction(() => {
    // In this order, so that a run is not let go between one pause and the next.
    for (const override of begun) begin(store, changed, override, now);
    for (const touch of ended) end(store, changed, touch, now);
    updateRun(store, run.id, { status: changed.status, settings: changed.settings });
  });
  Object.assign(run, changed);
  return true;
}

function begin(store: Store, run: RunRow, override: Override, at: number): void {
  const { change, id, who, utterance, expiresAt } = override;
  const others = listTouches(store, run.id);
  const touch: Touch = { run: run.id, override, holds: false, earlier: null };
  if (change.kind === 'pause') {
    // A run that the user has paused stays paused afterwards.
    touch.holds = run.status !== 'paused' || others.some(({ holds }) => holds);
    if (run.status !== 'paused') releaseHolds(store, run.id);
    run.status = 'paused';
  }
  if (change.kind === 'agent' && run.settings.roles[change.role]) {
    const current = run.settings.overrides?.[change.role];
    const giver = others.findLast((other) => current && isDeepStrictEqual(agentOf(other, change.role), current));
    touch.earlier = giver ? giver.earlier : (current ?? null);
    assign(run, change.role, change.assignment);
  }
  insertTouch(store, touch);
  const why = `Until ${new Date(expiresAt).toISOString()}.${utterance && ` Asked for as: ${utterance}`}`;
  const subject = describeOverride(override);
  recordDecision(store, run.id, id, { gate: 'override', subject, option: change.kind, by: 'user', who, why, at });
}

function end(store: Store, run: RunRow, touch: Touch, now: number): void {
  const { change, id, who, liftedAt, expiresAt } = touch.override;
  deleteTouch(store, touch);
  const others = listTouches(store, run.id);
  if (touch.holds && run.status === 'paused' && !others.some(({ holds }) => holds)) run.status = 'running';
  // An agent that the user has assigned since then stays.
  if (change.kind === 'agent' && isDeepStrictEqual(run.settings.overrides?.[change.role], change.assignment)) {
    const remaining = others.flatMap((other) => agentOf(other, change.role) ?? []);
    assign(run, change.role, remaining.at(-1) ?? touch.earlier);
  }
  const how =
    liftedAt === null
      ? ({ option: 'expire', by: 'engine', who: 'Espalier', why: 'Its time was up.' } as const)
      : ({ option: 'lift', by: 'user', who, why: 'Lifted or replaced it.' } as const);
  const at = Math.min(now, liftedAt ?? expiresAt);
  recordDecision(store, run.id, `${id} end`, {
    gate: 'override',
    subject: describeOverride(touch.override),
    ...how,
    at,
  });
}

function agentOf({ override: { change } }: Touch, role: Role): Assignment | undefined {
  return change.kind === 'agent' && change.role === role ? change.assignment : undefined;
}

/** The same field that `espalier assign` sets, and the only one that a job's routing reads. */
function assign(run: RunRow, role: Role, assignment: Assignment | null): void {
  const { [role]: _replaced, ...others } = run.settings.overrides ?? {};
  run.settings = { ...run.settings, overrides: assignment ? { ...others, [role]: assignment } : others };
}
