import type { FileChange } from '#shared/run';
import { GATE_LANE } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import type { PlannedRun } from './context.ts';
import { show, type Work } from './work.ts';

/** One commit of a task. A repair that the Wave gate asked for is a second one. */
export interface Piece {
  work: Work;
  commit: string;
  files: FileChange[];
}

/** A Wave's commits in a row on the run's tip, checked out in the gate lane. */
export interface Candidate {
  commit: string;
  works: Work[];
  /** In order, each with the commit that it has in that row. */
  pieces: Piece[];
  /** Left out of it. */
  conflicted: Work[];
}

/** Nothing for work that changed no file. */
export function pieceOf(work: Work): Piece[] {
  const { state, files } = work;
  return files.length > 0 && state.attempt ? [{ work, commit: state.attempt, files }] : [];
}

export function assemble(flow: Flow, run: PlannedRun, gate: string, works: Work[], pieces: Piece[]): Candidate {
  const onto = run.progress.tip;
  const conflicted: Work[] = [];
  perform(flow, 'lane', { ...GATE_LANE, at: onto });

  for (;;) {
    const included = pieces.filter(({ work }) => !conflicted.includes(work));
    const landed = perform(flow, 'land', { lane: GATE_LANE.name, onto, commits: included.map(({ commit }) => commit) });
    if ('picked' in landed) {
      return {
        commit: landed.picked.at(-1) ?? onto,
        works: works.filter((work) => !conflicted.includes(work)),
        pieces: included.map((piece, index) => ({ ...piece, commit: landed.picked[index] ?? piece.commit })),
        conflicted,
      };
    }
    const work = included.find(({ commit }) => commit === landed.conflict)?.work;
    if (!work) throw new Error(`The commit that conflicted, ${landed.conflict}, is no task's.`);
    conflicted.push(work);
    show(work, 'pending', 'Conflicts with another task, and will be done again on the new tip');
    const { id } = work.state.task;
    const detail = `${id} conflicts with another task of the Wave, and is done again on the new tip`;
    perform(flow, 'finding', { gate, name: `combine ${id}`, task: id, commit: landed.conflict, passed: false, detail });
  }
}
