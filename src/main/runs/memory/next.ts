// A run that changes only the project's memory: the scout drafts specs, or a task that was done by hand is finished.
import { leftToMerge } from '#shared/outcome';
import type { Assignment } from '#shared/config';
import type { MemoryProgress } from '#shared/tasks';
import { count } from '#shared/text';
import { type Flow, replay } from '../flow.ts';
import type { Next, RunKind, RunState } from '../kind.ts';
import { perform } from '../perform.ts';
import { renderPrompt } from '../prompts.ts';
import { MEMORY_EFFECTS } from './actions.ts';
import { finish } from './finish.ts';
import type { MemoryInput } from './input.ts';
import { propose, remindOf, withAnswer } from './propose.ts';

const SCOUT_SECONDS = 30 * 60;

interface ScoutInput {
  memory: MemoryInput;
  scout: Assignment;
  note: string;
}

interface FinishInput {
  memory: MemoryInput;
  summary: string;
  /** What is uncommitted in the checkout, and is none of the task's. */
  notes: string[];
}

export type MemoryRunInput = ScoutInput | FinishInput;

export const effects: RunKind['effects'] = MEMORY_EFFECTS;

export function next({ run, input, steps }: RunState<MemoryRunInput>): Next<MemoryProgress> {
  const headline = 'scout' in input ? 'The scout is reading the code' : 'Finishing the task';
  const progress: MemoryProgress = {
    kind: 'memory',
    headline,
    tip: run.base,
    memory: { proposal: null },
    outcome: null,
  };
  const { actions, value: ending } = replay(steps, (flow) =>
    'scout' in input ? draftSpecs(flow, run, input, progress) : finishTask(flow, run, input, progress),
  );
  return { actions, ending, progress };
}

function draftSpecs(flow: Flow, run: RunState['run'], input: ScoutInput, progress: MemoryProgress): 'done' | 'partial' {
  const { memory, scout: assignment, note } = input;
  const { folder, root } = memory;
  const prompt = (): string =>
    renderPrompt('draft-specs', {
      note: note || '(none)',
      result: renderPrompt('spec-edits', { folder, root }),
      folder,
    });
  const { proposal, notes } = flow.remember('proposal', (inner) =>
    propose(inner, {
      id: 'scout',
      folder,
      lane: { name: 'scout', title: 'Scout', at: run.base },
      job: { role: 'scout', job: 'draft-specs', assignment, prompt, timeoutSeconds: SCOUT_SECONDS },
      onto: null,
    }),
  );
  const shown = withAnswer(proposal, memory);
  progress.memory.proposal = shown;
  progress.headline = shown
    ? `${count(shown.files.length, 'spec')} ${shown.status === 'waiting' ? 'drafted, for you to review' : shown.status}`
    : 'The scout drafted no spec';
  progress.outcome = {
    verified: [],
    notVerified: shown ? [`The specs are how ${shown.by} read the code. Nothing has checked them`] : [],
    leftForYou: [...notes, ...remindOf(shown, run)],
  };
  return shown ? 'done' : 'partial';
}

function finishTask(
  flow: Flow,
  run: RunState['run'],
  input: FinishInput,
  progress: MemoryProgress,
): 'done' | 'partial' {
  const { memory, summary } = input;
  perform(flow, 'saveTask', { adopted: memory.adopted, parent: null, status: 'in_progress', prd: `# ${run.title}\n` });
  const { head, problem, notes } = finish(flow, {
    memory,
    work: run.base,
    account: { summary, changes: [], testing: '', isCompleted: true, nextSteps: [] },
    plan: { checklist: [], scope: [] },
    shown: progress.memory,
  });
  const isCommitted = head !== run.base;
  progress.tip = head;
  progress.headline = isCommitted ? 'Task finished, on its branch' : 'Nothing was committed';
  progress.outcome = {
    verified: [],
    notVerified: ['The work was done outside a run, so Espalier ran no check and no review'],
    leftForYou: [
      ...input.notes,
      ...notes,
      ...(problem ? [problem] : []),
      ...(isCommitted ? [leftToMerge(run.branch)] : []),
    ],
  };
  return isCommitted ? 'done' : 'partial';
}
