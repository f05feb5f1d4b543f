import { addUp, laneRows, type UsageRow, type UsageView } from '#shared/spend';
import type { Project } from '../lanes/lane.ts';
import { listRuns } from '../store/runs.ts';
import { listUsage, totalsBy } from '../store/totals.ts';
import type { Runner } from './runner.ts';
import { detail } from './views.ts';

const DEFAULT_DAYS = 30;

/** Of a whole run, or of the project's last days. */
export function viewUsage(project: Project, runner: Runner, { run, days }: { run?: string; days?: number }): UsageView {
  const { store } = project;
  const cells = listUsage(store, run === undefined ? { since: startOf(days ?? DEFAULT_DAYS) } : { run });
  const rows = (by: Parameters<typeof totalsBy>[1]): UsageRow[] =>
    [...totalsBy(cells, by)].map(([name, total]) => ({ name, ...total }));
  const view = { total: addUp(cells), days: rows('day'), agents: rows('agent'), runs: [], lanes: [] };

  if (run === undefined) {
    const titles = new Map(listRuns(store).map(({ id, title }) => [id, title]));
    return { ...view, runs: rows('run').map((row) => ({ ...row, title: titles.get(row.name) })) };
  }
  return { ...view, lanes: laneRows(detail(project, runner, run).lanes) };
}

function startOf(days: number): number {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - days + 1).getTime();
}
