// A lab's part of the report, and the files that go beside it.
import { posix } from 'node:path';
import type { KeptFindings, LabCheck, LabProgress, LabUnit } from '#shared/lab';
import type { LabReport, ReportUnit } from '#shared/report-lab';

/** Where a hypothesis's files go, from the report's folder. */
export function findingsPath(id: string, ...rest: string[]): string {
  return posix.join('findings', id, ...rest);
}

export function labPart(progress: LabProgress, kept: Map<string, KeptFindings>): LabReport {
  const { question, comparison, metric, protect, leader, base, confirmation, units } = progress;
  const counted = Map.groupBy(units, ({ outcome }) => outcome ?? 'unfinished');
  return {
    question,
    comparison,
    metric,
    protect,
    leader,
    baseline: { checks: base.checks.map(toCheck), measurement: base.measurement },
    confirmation,
    counts: Object.fromEntries(counted.entries().map(([outcome, group]) => [outcome, group.length])),
    units: units.map((unit) => toReportUnit(unit, kept.get(unit.id))),
  };
}

function toReportUnit(unit: LabUnit, kept: KeptFindings | undefined): ReportUnit {
  const { id, text, agent, attempt, state, outcome, excluded, reason, rank, tied, commit, change } = unit;
  return {
    hypothesis_id: id,
    text,
    agent,
    fork_of: unit.forkOf,
    attempt,
    state,
    outcome,
    excluded,
    reason,
    rank,
    tied,
    commit,
    change,
    checks: unit.checks.map(toCheck),
    measurement: unit.measurement,
    against_base: unit.againstBase,
    judgement: unit.verdict,
    kept_as: unit.keptAs,
    report: kept?.findings ?? null,
    findings_json: kept ? findingsPath(id, 'findings.json') : null,
    findings_md: kept ? findingsPath(id, 'findings.md') : null,
    artifacts: (kept?.artifacts ?? []).map(({ name, path, problem }) => ({
      name,
      path: path && findingsPath(id, 'artifacts', name),
      problem,
    })),
  };
}

function toCheck({ name, outcome, detail }: LabCheck): ReportUnit['checks'][number] {
  return { name, outcome, detail };
}
