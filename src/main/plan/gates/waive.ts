import type { DossierOption } from '#shared/dossier';
import { GATE_LANE } from '../../runs/checks.ts';
import type { Flow } from '../../runs/flow.ts';
import { perform, type WayOut } from '../../runs/perform.ts';
import { type GateSite, noteCaveat } from './caveats.ts';

class Waived extends Error {}

export const WAIVE: DossierOption = {
  id: 'waive',
  label: 'Go on without it',
  effect: 'The gate’s other checks still hold. The report shows this one as skipped.',
};

interface Place {
  site: GateSite;
  name: string;
}

/** For a check that needs a tool: while it is blocked, the user may also waive it, which gives null. */
export function unlessWaived<Value>(
  flow: Flow,
  place: Place,
  task: string,
  check: (wayOut: WayOut) => Value,
): Value | null {
  let why = '';
  try {
    return check({
      option: WAIVE,
      task,
      lane: GATE_LANE.name,
      onBlocked: (title) => (why = title),
      take: () => {
        throw new Waived();
      },
    });
  } catch (error) {
    if (!(error instanceof Waived)) throw error;
    recordSkip(flow, place, `Waived by you. ${why}`);
    return null;
  }
}

export function recordSkip(flow: Flow, { site, name }: Place, detail: string): void {
  const { gate, commit } = site;
  perform(flow, 'finding', { gate, name, commit, passed: true, remark: 'skipped', detail });
  noteCaveat(site, name, { remark: 'skipped', detail });
}
