// The mirror of the engine's runs, and which page shows.
import { create } from 'zustand';
import { hasEnded, type RunDetail, type RunSummary } from '#shared/run';
import { api, events } from '../../app/connection.ts';
import { type Loaded, settle } from '../../ui/async.ts';

export type Page =
  | { kind: 'request' }
  | { kind: 'settings' }
  | { kind: 'sandbox' }
  | { kind: 'agents' }
  | { kind: 'usage' }
  | { kind: 'insights' }
  | { kind: 'issues' }
  | { kind: 'pulls' }
  | { kind: 'memory' }
  | { kind: 'run'; run: string };

interface RunsState {
  /** The newest first. */
  runs: RunSummary[];
  problem?: string;
  page: Page;
  /** Of the run that the page shows. */
  detail: Loaded<RunDetail>;
}

// A busy run changes many times a second, and its detail grows with its size.
const MIN_MS_BETWEEN_READS = 50;

export const useRuns = create<RunsState>(() => ({ runs: [], page: { kind: 'request' }, detail: {} }));

let isReading = false;
let isStale = false;

/** Opens on `first`, or else on what waits for the user, or else on the latest run. */
export async function mirrorRuns(first: string | null): Promise<void> {
  events.runChanged = onRunChanged;
  events.runChosen = showRun;
  const { value = [], problem } = await settle(api.listRuns());
  const runs = value.toSorted((one, other) => other.createdAt - one.createdAt);
  useRuns.setState({ runs, problem });
  const urgent = runs.find(({ dossiers }) => dossiers.length > 0) ?? runs.find(({ status }) => !hasEnded(status));
  const run = first ?? (urgent ?? runs[0])?.id;
  if (run) showRun(run);
}

export function showPage(page: Page): void {
  useRuns.setState({ page, detail: {} });
  void readDetail();
}

export function showRun(run: string): void {
  if (run !== shownRun()) showPage({ kind: 'run', run });
}

export function showStarted(run: RunSummary): void {
  if (!useRuns.getState().runs.some(({ id }) => id === run.id)) onRunChanged(run);
  showRun(run.id);
}

export function shownRun(): string | null {
  const { page } = useRuns.getState();
  return page.kind === 'run' ? page.run : null;
}

function onRunChanged(run: RunSummary): void {
  useRuns.setState(({ runs }) => {
    const index = runs.findIndex(({ id }) => id === run.id);
    if (!run.listed) return { runs: runs.filter(({ id }) => id !== run.id) };
    return { runs: index === -1 ? [run, ...runs] : runs.with(index, run) };
  });
  if (run.id === shownRun()) void readDetail();
}

async function readDetail(): Promise<void> {
  isStale = true;
  if (isReading) return;
  isReading = true;
  for (let run = shownRun(); run && isStale; run = shownRun()) {
    isStale = false;
    const detail = await settle(api.getRun({ run }));
    if (run === shownRun()) useRuns.setState({ detail });
    await new Promise((resolve) => setTimeout(resolve, MIN_MS_BETWEEN_READS));
  }
  isReading = false;
}
