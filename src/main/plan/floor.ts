// The human floor in a plan: what G1 lists, and the edits that it did not.
import type { Task } from '#shared/plan';
import { floorKindOfScope } from '../guard/floor-paths.ts';
import { judgeCommand } from '../guard/policy/judge.ts';
import type { FloorEdit } from '../lanes/commit.ts';
import { floorEditsDossier } from '../runs/floor.ts';
import { ask } from '../runs/perform.ts';
import type { PlannedRun } from './context.ts';
import { skipOption } from './dossiers/options.ts';
import { scopeMatcher } from '../runs/scope.ts';
import { show, skip, type Work } from './work.ts';

/** What approving the plan allows that always needs a person, a sentence each. */
export function plannedFloor({ progress, run }: PlannedRun): string[] {
  const tasks = progress.waves.slice(progress.keptWaves).flatMap((wave) => wave.tasks.map(({ task }) => task));
  return tasks.flatMap((task) => {
    const edits = floorScope(task).map(
      (entry) =>
        `Task ${task.id} may change ${entry} (${floorKindOfScope(entry)}). Approving allows the edit, never running or applying it`,
    );
    const { decision, reason } = judgeCommand(task.verify, { hasServices: run.settings.services !== null });
    return decision === 'allow'
      ? edits
      : [...edits, `Task ${task.id} is verified by \`${task.verify}\`, several times. ${reason}`];
  });
}

/** Asks about the floor files that neither G1 nor an earlier dossier has covered. Returns the paths to revert. */
export function refusedFloorEdits(work: Work, edits: FloorEdit[]): string[] {
  if (edits.length === 0) return [];
  const isListed = scopeMatcher(floorScope(work.state.task));
  const unapproved = edits.filter(({ path, content }) => !isListed(path) && !work.approvedEdits.includes(content));
  if (unapproved.length === 0) return [];

  show(work, 'waiting', 'Changed a file on the human floor');
  const { task } = work.state;
  const wayOut = { task: task.id, lane: work.lane, option: skipOption(work.run, task) };
  const { option } = ask(work.flow, floorEditsDossier(`Task ${task.id}`, unapproved, wayOut));
  if (option === 'skip') skip('Skipped by you: it changed a file on the human floor');
  if (option === 'revert') return unapproved.map(({ path }) => path);
  work.approvedEdits.push(...unapproved.map(({ content }) => content));
  return [];
}

function floorScope({ scope }: Task): string[] {
  return scope.filter((entry) => floorKindOfScope(entry) !== null);
}
