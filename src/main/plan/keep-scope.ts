// An edit outside a task's scope is reverted or justified. Neither costs a repair.
import { headline, someOf } from '#shared/text';
import type { FloorEdit } from '../lanes/commit.ts';
import { commitMessage, MAX_SUMMARY_LENGTH } from '../runs/commit-message.ts';
import { ask, perform } from '../runs/perform.ts';
import { scopeBrief } from './briefs.ts';
import { allTasks, type PlanRun } from './context.ts';
import { contractsFolder, entriesIn } from './contracts/files.ts';
import { scopeDossier } from './dossiers/scope.ts';
import { refusedFloorEdits } from './floor.ts';
import type { Turn } from './respond.ts';
import { scopeMatcher } from '../runs/scope.ts';
import { performFor, show, skip, type Work } from './work.ts';

const MAX_SCOPE_BOUNCES = 2;

export interface Stray {
  path: string;
  /** The unfinished task whose scope holds it. */
  owner: string | null;
  isContract: boolean;
}

export function commitWithinScope(work: Work, takeTurn: (turn: Turn) => void): void {
  const { flow, state } = work;
  let revert: string[] = [];
  for (let bounces = 0; ; bounces++) {
    const floorEdits = commit(work, revert);
    const strays = widenWhereJustified(work, findStrays(work));
    const paths = strays.map(({ path }) => path);
    const passed = strays.length === 0;
    const detail = passed ? '' : `changed files outside its scope: ${someOf(paths)}`;
    const gate = `Task ${state.task.id}`;
    perform(flow, 'finding', {
      gate,
      name: 'scope',
      task: state.task.id,
      commit: state.attempt ?? undefined,
      passed,
      detail,
    });
    if (passed) {
      revert = refusedFloorEdits(work, floorEdits);
      if (revert.length === 0) return;
      continue;
    }

    revert = [];
    if (bounces < MAX_SCOPE_BOUNCES) {
      takeTurn({
        job: 'repair',
        activity: 'Reverting or justifying edits outside its scope',
        prompt: () => scopeBrief(work, strays),
      });
      continue;
    }
    show(work, 'waiting', 'Keeps editing outside its scope');
    const { option, note } = ask(flow, scopeDossier(work, strays));
    if (option === 'skip') skip('Skipped by you: it kept editing outside its scope');
    if (option === 'revert') revert = paths;
    else state.widened.push(...paths.map((path) => ({ path, reason: note || 'Allowed by you' })));
  }
}

function commit(work: Work, revert: string[]): FloorEdit[] {
  const { state, run } = work;
  show(work, 'working', 'Committing');
  const followsEarlierWork = work.start !== run.progress.tip;
  const message = commitMessage({
    subject: headline(followsEarlierWork ? `Repair: ${state.task.goal}` : state.task.goal),
    summary: state.summary?.slice(0, MAX_SUMMARY_LENGTH),
    run: run.run.id,
    task: state.task.id,
    agent: state.authors ?? null,
  });
  const result = performFor(work, 'commit', {
    lane: work.lane,
    message,
    revert,
    expected: state.task.scope.filter((entry) => !/[*?{]/.test(entry)),
  });
  work.files = result.files;
  state.ignored = result.ignored;
  state.attempt = result.commit ?? (followsEarlierWork ? state.attempt : null);
  return result.floorEdits;
}

function findStrays({ run, state, files }: Work): Stray[] {
  const inScope = scopeMatcher(state.task.scope);
  const allowed = new Set(state.widened.map(({ path }) => path));
  const changed = files.map(({ path }) => path).filter((path) => !allowed.has(path));
  const contracts = new Set(unannouncedContracts(run, state.task.scope, changed));
  const paths = changed.filter((path) => !inScope(path) || contracts.has(path));
  if (paths.length === 0) return [];

  const others = allTasks(run).filter((other) => other !== state && other.status !== 'done');
  const owners = others.map(({ task }) => ({ id: task.id, owns: scopeMatcher(task.scope) }));
  return paths.map((path) => ({
    path,
    owner: owners.find(({ owns }) => owns(path))?.id ?? null,
    isContract: contracts.has(path),
  }));
}

/** G1 shows a scope that names the contracts' folder. A wider one, such as `**`, does not hold them. */
function unannouncedContracts({ input: { memory } }: PlanRun, scope: string[], changed: string[]): string[] {
  if (!memory) return [];
  const folder = contractsFolder(memory.folder);
  return entriesIn(folder, changed).filter((path) => !scopeMatcher(entriesIn(folder, scope))(path));
}

/** Returns the strays that remain. */
function widenWhereJustified({ flow, state, justifications }: Work, strays: Stray[]): Stray[] {
  const reasons = new Map(justifications.map(({ path, reason }) => [path.replace(/^\.\//, ''), reason]));
  return strays.filter(({ path, owner, isContract }) => {
    const reason = reasons.get(path);
    if (owner !== null || isContract || reason === undefined) return true;
    state.widened.push({ path, reason });
    const subject = `Task ${state.task.id} changed ${path}, which is no other task's`;
    perform(flow, 'decision', { gate: 'scope', subject, option: 'widen', by: 'engine', who: 'Espalier', why: reason });
    return false;
  });
}
