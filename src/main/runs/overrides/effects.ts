// What an override decides, at the moment that a step stores it.
import type { Autonomy } from '#shared/config';
import type { CheckResult, Finding } from '../actions.ts';
import type { Step } from '../step.ts';
import { findOverride } from './cover.ts';

/** Not the base, a bisection or an update, whose failures are facts that the engine goes by. */
const SOFTENABLE = /^(Wave \d+$|Final$|Task )/;

type Site = Pick<Step, 'project' | 'run'>;

export function overriddenAutonomy({ project, run }: Site): Autonomy | null {
  const change = findOverride(project.store, run, 'autonomy')?.change;
  return change?.kind === 'autonomy' ? change.level : null;
}

export function softenCheck(site: Site, gate: string, result: CheckResult): CheckResult {
  const detail = result.outcome === 'failed' && asWarning(site, gate, result.detail);
  return detail ? { ...result, outcome: 'tolerated', remark: 'warned', detail } : result;
}

export function softenFinding(site: Site, finding: Finding): Finding {
  const detail = finding.maySoften && !finding.passed && asWarning(site, finding.gate, finding.detail);
  return detail ? { ...finding, remark: 'warned', detail } : finding;
}

function asWarning({ project, run }: Site, gate: string, detail: string): string | undefined {
  const override = SOFTENABLE.test(gate) ? findOverride(project.store, run, 'soft-gates') : undefined;
  return override && `${detail}. Override ${override.id} let the run go on`;
}
