import { describeAssignment } from '#shared/config';
import type { KeptFindings } from '#shared/lab';
import type { PlanProgress } from '#shared/progress';
import { type Report, toRunJson, toUsageJson } from '#shared/report';
import { toPullReport } from '#shared/report-pull';
import type { FileChange, RunDetail } from '#shared/run';
import { laneRows } from '#shared/spend';
import { contractPart } from './contract-model.ts';
import { labPart } from './lab-model.ts';

interface Sources {
  changes: FileChange[];
  /** A lab's findings, by hypothesis. */
  kept: Map<string, KeptFindings>;
  logOf: (terminal: string) => string;
}

/** The one model that `report.json` and `report.md` are both written from. */
export function buildReport(detail: RunDetail, { changes, kept, logOf }: Sources): Report {
  const { run, progress, usage, settings, lanes } = detail;
  const outcome = progress.outcome ?? {
    verified: [],
    notVerified: [
      `The run has not finished, so ${progress.kind === 'lab' ? 'its figures are provisional' : 'its work has not passed the final gate'}`,
    ],
    leftForYou: run.dossiers.map(({ gate, title }) => `Decide ${gate}: ${title}`),
  };
  const keptLanes = progress.outcome ? lanes.filter(({ open }) => open) : [];
  return {
    schema_version: 1,
    run: toRunJson(run),
    conclusion: (progress.kind === 'lab' && progress.conclusion) || run.headline,
    tip: progress.tip,
    verified: outcome.verified,
    not_verified: outcome.notVerified,
    left_for_you: [
      ...outcome.leftForYou,
      ...keptLanes.map(({ path }) => `The lane at ${path} holds work that no ref can keep, so it was not removed.`),
    ],
    changes,
    decisions: detail.decisions.map((decision) => ({ ...decision, at: new Date(decision.at).toISOString() })),
    gates: detail.gates.map(({ terminal, failedFirst, at, ...entry }) => ({
      ...entry,
      failedLog: failedFirst && logOf(failedFirst),
      log: terminal && logOf(terminal),
      at: new Date(at).toISOString(),
    })),
    sandboxed: settings.sandbox.enabled,
    denials: detail.denials.map((denial) => ({ ...denial, at: new Date(denial.at).toISOString() })),
    usage: {
      ...toUsageJson(detail.spend),
      agent_seconds: usage.agentSeconds,
      check_seconds: usage.checkSeconds,
      budget: settings.budget ?? {},
      lanes: laneRows(lanes).map((row) => ({
        name: row.name,
        ...toUsageJson(row),
        context_left: row.contextLeft ?? null,
      })),
    },
    agents: Object.fromEntries(
      Object.entries({ ...settings.roles, ...settings.overrides }).map(([role, agent]) => [
        role,
        describeAssignment(agent),
      ]),
    ),
    ...(progress.kind === 'plan' ? { ...planPart(progress), ...contractPart(progress, detail.gates, logOf) } : {}),
    ...(progress.kind === 'pull' ? { pull: toPullReport(progress) } : {}),
    ...(progress.kind === 'lab' ? labPart(progress, kept) : {}),
  };
}

function planPart(progress: PlanProgress): Pick<Report, 'request' | 'revision' | 'tolerated' | 'tasks'> {
  return {
    request: progress.request,
    revision: progress.revision,
    tolerated: Object.entries(progress.tolerated).map(([check, tests]) => ({ check, tests: [...new Set(tests)] })),
    tasks: progress.waves.flatMap((wave) =>
      wave.tasks.map(({ task, status, repairs, commits, widened }) => ({
        id: task.id,
        goal: task.goal,
        wave: wave.number,
        status,
        repairs,
        commit: commits.at(-1) ?? null,
        commits,
        scope: task.scope,
        widened,
      })),
    ),
  };
}
