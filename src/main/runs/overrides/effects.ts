// What an override decides, at the moment that a step stores it.
import type { Autonomy } from '#shared/config';
import { isSoftenable, listWarnings, type Warning } from '#shared/warnings';
import { listSteps } from '../../store/steps.ts';
import type { CheckResult, Finding } from '../actions.ts';
import { toGateEntry } from '../gate-entries.ts';
import type { Step } from '../step.ts';
import { findOverride } from './cover.ts';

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

export function readWarnings({ project, run }: Site): Warning[] {
  return listWarnings(listSteps(project.store, run.id).flatMap((step) => toGateEntry(step) ?? []));
}

function asWarning({ project, run }: Site, gate: string, detail: string): string | undefined {
  const override = isSoftenable(gate) ? findOverride(project.store, run, 'soft-gates') : undefined;
  return override && `${detail}. Override ${override.id} let the run go on`;
}
