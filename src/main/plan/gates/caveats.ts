// What the gates went on past, which a run's outcome must own up to.
import type { Caveat, Remark } from '#shared/gates';
import { someOf } from '#shared/text';
import type { Ran } from '../../runs/checks.ts';

const SAID: Partial<Record<Remark, string>> = { skipped: 'was skipped', advisory: 'fell short', flaky: 'was flaky' };

/** One pass through a gate. */
export interface GateSite {
  gate: string;
  commit: string;
  /** Filled as its checks run. */
  caveats: Caveat[];
}

export function noteCaveat(
  { gate, caveats }: GateSite,
  name: string,
  { remark, detail }: { remark?: Remark; detail: string },
  isLasting?: boolean,
): void {
  if (remark) caveats.push({ gate, name, remark, detail, isLasting });
}

export function noteChecks(site: GateSite, ran: Ran[]): void {
  for (const { check, result } of ran) noteCaveat(site, check.name, result);
}

export function isWarning({ remark }: Caveat): boolean {
  return remark === 'warned';
}

/** A line for each check and remark but warnings, however many Waves there were. */
export function describeCaveats(caveats: Caveat[]): string[] {
  const groups = Map.groupBy(
    caveats.filter(({ remark }) => SAID[remark]),
    ({ name, remark }) => `The check ${name} ${SAID[remark]}`,
  );
  return [...groups].map(
    ([what, group]) => `${what} (${someOf([...new Set(group.map(({ gate }) => gate))])}): ${group.at(-1)?.detail}`,
  );
}
