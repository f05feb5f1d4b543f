// A Wave: its tasks side by side, then one gate on their combined work. Only a passing candidate becomes the tip.
import type { WaveProgress } from '#shared/progress';
import { countLines } from '#shared/run';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import { assemble, type Piece, pieceOf } from './candidate.ts';
import { allTasks, type PlannedRun } from './context.ts';
import { assembleHandoff } from './handoff.ts';
import { implement, repairCandidate, type WorkOutcome } from './task.ts';
import { judgeCandidate } from './wave-gate.ts';
import { newWork, show, type Work } from './work.ts';

const CONFLICT_NOTE =
  'Your earlier work on this task conflicted with work that has landed since. ' +
  'The lane has been reset to the new tip, so do the task again on top of it.';

/** Up to this width, a Wave keeps its lanes to its end, which saves setting one up again for a repair. */
const MAX_NARROW_WAVE = 16;

interface WaveOptions {
  /** False leaves the reviewer out of the gate, where a final review follows at once. */
  reviewed?: boolean;
  /** For the workers only. */
  note?: string;
}

export function runWave(flow: Flow, run: PlannedRun, wave: WaveProgress, options: WaveOptions = {}): void {
  const { progress } = run;
  progress.headline = `${wave.name} of ${progress.waves.at(-1)?.number}`;
  const ended = flow.remember(`wave-${wave.number}`, (inner) => carryOutWave(inner, run, wave, options));

  Object.assign(wave, ended);
  progress.tip = ended.tip ?? progress.tip;
  progress.tolerated = ended.tolerated;
  flow.background('release', { lanes: ended.tasks.flatMap(({ lane }) => lane ?? []) });
}

function carryOutWave(flow: Flow, run: PlannedRun, wave: WaveProgress, options: WaveOptions): WaveProgress {
  const { reviewed = true } = options;
  blockDependants(run, wave);
  let pending = wave.tasks.filter(({ status }) => status === 'pending').map((state) => newWork(flow, run, state));

  for (let note = options.note ?? ''; pending.length > 0; note = CONFLICT_NOTE) {
    wave.status = 'working';
    const outcomes = flow.all(pending, (work) => settle(wave, work, (each) => implement(each, note)));
    const ready = pending.filter((_work, index) => outcomes[index] === 'ready');
    pending = passGate(flow, run, wave, ready, reviewed);
  }

  const status = wave.tasks.every((task) => task.status === 'done') ? 'passed' : 'partial';
  return {
    ...wave,
    status,
    tip: run.progress.tip,
    tolerated: run.progress.tolerated,
    handoff: assembleHandoff(wave.tasks),
  };
}

/**
 * A wide Wave puts each task away once its turns are over. An open lane holds a worktree, ports, services and an idle
 * agent, and steps that are not remembered are replayed whenever any task moves.
 */
function settle(wave: WaveProgress, work: Work, pursue: (work: Work) => WorkOutcome): WorkOutcome {
  if (wave.tasks.length <= MAX_NARROW_WAVE) return pursue(work);
  const remembered = work.flow.remember('work', (flow) => {
    const inner = { ...work, flow };
    const outcome = pursue(inner);
    perform(flow, 'release', { lanes: [work.lane] });
    const { flow: _flow, run: _run, state, ...fields } = inner;
    const { task: _task, ...progress } = state;
    return { outcome, fields, progress };
  });
  // A copy, because a repair adds to it.
  const { outcome, fields, progress } = structuredClone(remembered);
  Object.assign(work, fields);
  Object.assign(work.state, progress);
  return outcome;
}

function blockDependants(run: PlannedRun, wave: WaveProgress): void {
  const failed = allTasks(run).filter(({ status }) => status === 'skipped' || status === 'blocked');
  const ids = new Set(failed.map(({ task }) => task.id));
  for (const state of wave.tasks) {
    const missing = state.task.after.filter((id) => ids.has(id));
    if (missing.length > 0)
      Object.assign(state, { status: 'blocked', activity: `Needs ${missing.join(', ')}, which was not done` });
  }
}

/** Gates and repairs until a candidate passes or nothing is left. Returns the work that conflicted, to be done again. */
function passGate(flow: Flow, run: PlannedRun, wave: WaveProgress, ready: Work[], reviewed: boolean): Work[] {
  const conflicted: Work[] = [];
  let works = ready;
  let pieces: Piece[] = ready.flatMap(pieceOf);

  while (works.length > 0) {
    wave.status = 'gating';
    const candidate = assemble(flow, run, wave.name, works, pieces);
    conflicted.push(...candidate.conflicted);
    ({ works, pieces } = candidate);
    if (works.length === 0) break;

    const { rejection, tolerated, checked, caveats } = judgeCandidate(flow, run, wave.name, candidate, reviewed);
    if (rejection) {
      wave.status = 'working';
      const outcomes = flow.all(rejection.culprits, (work) =>
        settle(wave, work, (each) => repairCandidate(each, candidate.commit, rejection.failure)),
      );
      if (!outcomes.every((outcome) => outcome === 'overruled')) {
        works = works.filter(({ state }) => state.status !== 'skipped');
        pieces = [...pieces, ...rejection.culprits.flatMap(pieceOf)].filter(
          ({ work }) => work.state.status !== 'skipped',
        );
        continue;
      }
    }

    perform(flow, 'advance', { commit: candidate.commit });
    run.progress.tip = candidate.commit;
    run.progress.tolerated = tolerated;
    wave.checkedAtTip = checked;
    wave.caveats = [...(wave.caveats ?? []), ...caveats];
    const landed = Map.groupBy(pieces, ({ work }) => work);
    for (const work of works) markDone(work, landed.get(work) ?? []);
    break;
  }
  return conflicted;
}

function markDone(work: Work, pieces: Piece[]): void {
  work.state.commits = pieces.map(({ commit }) => commit);
  Object.assign(work.state, countLines(pieces.flatMap(({ files }) => files)));
  show(work, 'done', pieces.length > 0 ? 'On the branch' : 'Passed without changing a file');
}
