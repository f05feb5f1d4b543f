import type { Autonomy } from '#shared/config';
import type { RunRow } from '../../store/schema.ts';
import type { Flow } from '../flow.ts';
import { perform } from '../perform.ts';

/** The level that holds at this gate. It is a step, so that a replay takes the same way after an override has ended. */
export function autonomyNow(flow: Flow, run: Pick<RunRow, 'autonomy'>): Autonomy {
  return perform(flow, 'autonomy', {}) ?? run.autonomy;
}
