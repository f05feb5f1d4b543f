// A run as clients see it.
import { describeAssignment } from '#shared/config';
import type { Drift } from '#shared/drift';
import type { Denial } from '#shared/guard';
import { leftToMerge } from '#shared/outcome';
import type { Progress } from '#shared/progress';
import type { LaneView, RunDetail, RunSummary, Usage } from '#shared/run';
import { addUp, NOTHING_USED, type Total } from '#shared/spend';
import { type Project, toLane } from '../lanes/lane.ts';
import { listCommands } from '../store/commands.ts';
import { listDecisions } from '../store/decisions.ts';
import { listOpenDossiers } from '../store/dossiers.ts';
import { findDrift, listDrifts } from '../store/drifts.ts';
import { listLanes } from '../store/lanes.ts';
import { listRuns, type RunListing } from '../store/runs.ts';
import type { DossierRow, StepRow } from '../store/schema.ts';
import { listUsage, totalsBy } from '../store/totals.ts';
import { listMeters } from '../store/usage.ts';
import { toOpenDossier } from './dossier-desk.ts';
import { toGateEntry } from './gate-entries.ts';
import type { Runner } from './runner.ts';

export function summariseAll({ store }: Project, runner: Runner): RunSummary[] {
  const dossiers = Map.groupBy(listOpenDossiers(store), ({ run }) => run);
  const drifts = listDrifts(store);
  return listRuns(store)
    .filter(isListed)
    .map((run) => toSummary(run, dossiers.get(run.id) ?? [], drifts.get(run.id) ?? null, runner));
}

export function summarise({ store }: Project, runner: Runner, id: string): RunSummary {
  return toSummary(runner.inspect(id).run, listOpenDossiers(store, id), findDrift(store, id), runner);
}

export function detail(project: Project, runner: Runner, id: string): RunDetail {
  const active = runner.inspect(id);
  const steps = [...active.steps.values()];
  const used = listUsage(project.store, { run: id });
  const run = toSummary(active.run, listOpenDossiers(project.store, id), findDrift(project.store, id), runner);
  return {
    run,
    settings: active.run.settings,
    progress: run.drift?.isMerged ? onceMerged(active.progress, run.branch) : active.progress,
    lanes: viewLanes(project, id, steps, totalsBy(used, 'lane')),
    gates: steps.flatMap((step) => toGateEntry(step) ?? []),
    decisions: listDecisions(project.store, id),
    denials: viewDenials(project, id, active.steps),
    usage: measureUsage(steps),
    spend: addUp(used),
  };
}

function onceMerged(progress: Progress, branch: string): Progress {
  const { outcome } = progress;
  if (!outcome) return progress;
  const leftForYou = outcome.leftForYou.filter((line) => line !== leftToMerge(branch));
  return { ...progress, outcome: { ...outcome, leftForYou } };
}

function toSummary(run: RunListing, dossiers: DossierRow[], drift: Drift | null, runner: Runner): RunSummary {
  const { id, kind, title, status, headline, autonomy, branch, base, baseName, createdAt, updatedAt } = run;
  return {
    id,
    kind,
    title,
    status,
    headline,
    autonomy,
    branch,
    base,
    baseName,
    createdAt,
    updatedAt,
    attended: runner.isAttended(id),
    resting: runner.isResting(id),
    dossiers: dossiers.map(toOpenDossier),
    visit: run.visit,
    // An update has since brought it to that commit.
    drift: drift?.target === base ? { ...drift, behind: 0 } : drift,
    listed: isListed(run),
  };
}

function isListed({ discardedAt, visit, status, branchTip }: RunListing): boolean {
  if (discardedAt !== null) return false;
  // A shell that was stopped may hold edits, which resuming it brings back.
  const isOver = status === 'done' || (status === 'stopped' && visit?.purpose === 'try');
  return !(visit && isOver && branchTip === null);
}

function viewLanes(project: Project, run: string, steps: StepRow[], spends: Map<string, Total>): LaneView[] {
  const busy = new Set(steps.filter(({ outcome }) => outcome === null).map(({ about }) => about.lane));
  const jobs = Map.groupBy(
    steps.filter(({ type }) => type === 'job'),
    ({ about }) => about.lane,
  );
  const meters = new Map(listMeters(project.store, run).map((meter) => [meter.terminal, meter]));
  return listLanes(project.store, run).map((row) => {
    const { name, title, task, path, port, open, terminal, savedRef, conversation } = toLane(project, row);
    const agent = conversation && describeAssignment(conversation.assignment);
    // The lane names its next terminal a moment before there is one to watch.
    const shown = terminal && project.terminals.wasStarted(terminal) ? terminal : null;
    const use = {
      agentTime: timeOf(jobs.get(name) ?? []),
      spend: spends.get(name) ?? NOTHING_USED,
      contextLeft: meters.get(conversation?.terminal ?? '')?.contextLeft ?? null,
      wait: jobs.get(name)?.find(({ outcome }) => outcome === null)?.about.wait ?? null,
    };
    return { name, title, task, path, port, open, busy: busy.has(name), agent, ...use, terminal: shown, savedRef };
  });
}

function timeOf(jobs: StepRow[]): LaneView['agentTime'] {
  const ended = jobs.filter(({ endedAt }) => endedAt !== null);
  const since = jobs.find(({ endedAt }) => endedAt === null)?.startedAt ?? null;
  return { seconds: measureUsage(ended).agentSeconds, since };
}

function viewDenials({ store }: Project, run: string, steps: Map<string, StepRow>): Denial[] {
  return listCommands(store, run).flatMap(({ lane, step, command, decision, reason, at }) => {
    const task = steps.get(step ?? '')?.about.task ?? null;
    return decision === 'allow' ? [] : [{ lane, task, command, decision, reason, at }];
  });
}

function measureUsage(steps: StepRow[]): Usage {
  const seconds = (rows: StepRow[]): number =>
    rows.reduce((sum, { startedAt, endedAt }) => sum + ((endedAt ?? Date.now()) - startedAt), 0) / 1000;
  const jobs = steps.filter(({ type }) => type === 'job');
  const checks = steps.filter(({ type }) => type === 'check' || type === 'measure');
  return { jobs: jobs.length, agentSeconds: seconds(jobs), checkSeconds: seconds(checks) };
}
