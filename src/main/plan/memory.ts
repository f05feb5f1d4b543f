// What a plan run gives the project's memory. With no knowledge folder, none of this asks for a step.
import { z } from 'zod';
import { text } from '#shared/lenient';
import type { TaskProgress } from '#shared/progress';
import { count, headline } from '#shared/text';
import { formatManifest, parseManifest } from '../knowledge/manifest.ts';
import type { Flow } from '../runs/flow.ts';
import { withoutIssueText } from '../runs/issue-request.ts';
import { finish, type Finished } from '../runs/memory/finish.ts';
import type { MemoryInput } from '../runs/memory/input.ts';
import type { Account } from '../runs/memory/journal-commit.ts';
import { propose, type Proposed, remindOf } from '../runs/memory/propose.ts';
import { shorten } from '../runs/memory/start.ts';
import type { TaskNotes, TaskState } from '../runs/memory/task-state.ts';
import { perform } from '../runs/perform.ts';
import { renderPrompt } from '../runs/prompts.ts';
import { allTasks, type PlannedRun, type PlanRun } from './context.ts';
import { keepContracts } from './contracts/keep.ts';
import { writeRequirements } from './contracts/requirements.ts';
import type { Final } from './final.ts';
import { describeOutcome } from './outcome.ts';

const PROPOSAL_SECONDS = 10 * 60;
const MAX_RESEARCH_LENGTH = 32 * 1024;

/** With how many Waves the run had when it was made. */
interface Considered extends Proposed {
  waves: number;
}

const rows = z.array(z.object({ file: text, reason: z.string().catch('') })).catch([]);
export const notesSchema = z.object({ implement: rows, check: rows, research: z.string().catch('') });

/** Notes are an extra, so what cannot be used of them is left out and the plan stands. */
export function readNotes(written: unknown): TaskNotes | undefined {
  const notes = notesSchema.safeParse(written).data;
  const usable = (entries: TaskNotes['check']): TaskNotes['check'] =>
    parseManifest(formatManifest(entries), '').entries;
  return (
    notes && {
      implement: usable(notes.implement),
      check: usable(notes.check),
      research: shorten(notes.research.trim(), MAX_RESEARCH_LENGTH),
    }
  );
}

export function saveTask(flow: Flow, run: PlanRun, status: TaskState['status'], notes?: TaskNotes): void {
  const { memory } = run.input;
  if (!memory) return;
  perform(flow, 'saveTask', {
    adopted: memory.adopted,
    parent: memory.parent,
    status,
    prd: writeRequirements(run),
    notes,
  });
}

/** Null with no knowledge folder. A run that is carried on gets here again, in a later `round`. */
export function finishTask(
  outer: Flow,
  run: PlannedRun,
  round: number,
  final: Final,
  isCompleted: boolean,
): Finished | null {
  const { progress, input } = run;
  const { memory } = input;
  if (!memory) return null;
  const idOf = (number: number): string => `${progress.revision}-${number}`;
  const earlier = Array.from({ length: round - 1 }, (_none, index) => outer.within(`finish-${idOf(index + 1)}`))
    .map((flow) => flow.recall<Considered>('proposal'))
    .findLast(Boolean);
  const tasks = allTasks(run);
  const scope = [...new Set(tasks.flatMap(({ task }) => task.scope))];
  const shown = (progress.memory = { proposal: null });
  progress.headline = 'Finishing: the task, the journal and the specs';

  const finished = finish(outer.within(`finish-${idOf(round)}`), {
    memory,
    work: progress.tip,
    account: accountOf(run, final, isCompleted),
    plan: { checklist: writeChecklist(run), scope },
    keep: (flow, head) => keepContracts(flow, run, memory.folder, head),
    propose: (flow, head): Considered => {
      const waves = progress.waves.length;
      // A rebase alone teaches nothing new, and an earlier proposal is not lost to an agent that has none.
      if (earlier?.waves === waves) return earlier;
      const { proposal, notes } = proposeSpecs(flow, run, memory, { id: idOf(round), head, scope });
      return { proposal: proposal ?? earlier?.proposal ?? null, notes, waves };
    },
    shown,
  });
  return { ...finished, notes: [...remindOf(progress.memory.proposal, run.run), ...finished.notes] };
}

function proposeSpecs(
  flow: Flow,
  { run, input, progress, plan }: PlannedRun,
  { folder, root }: MemoryInput,
  { id, head, scope }: { id: string; head: string; scope: string[] },
): Proposed {
  const lessons = perform(flow, 'recollect', null);
  const result = renderPrompt('spec-edits', { folder, root });
  return propose(flow, {
    id,
    folder,
    lane: { name: 'specs', title: 'Spec update', at: head },
    job: {
      role: 'lead',
      job: 'update-specs',
      assignment: input.team.lead,
      prompt: () => renderPrompt('update-specs', { title: plan.title, result }, { lessons }),
      diff: { from: run.base, to: progress.tip },
      scope,
      timeoutSeconds: PROPOSAL_SECONDS,
    },
    onto: head,
  });
}

function accountOf(run: PlannedRun, final: Final, isCompleted: boolean): Account {
  const tasks = allTasks(run);
  const { verified, notVerified } = describeOutcome(run, final, null);
  const describe = ({ task, summary, repairs }: TaskProgress): string =>
    `${task.id}${repairs > 0 ? ` (${count(repairs, 'repair')})` : ''}: ${summary ?? headline(task.goal, 200)}`;
  return {
    isCompleted,
    summary: run.plan.summary || withoutIssueText(run.input.request) || run.plan.title,
    changes: tasks.filter(({ status }) => status === 'done').map(describe),
    testing: [...verified, ...notVerified].map((claim) => claim.replace(/\.?$/, '.')).join(' '),
    nextSteps: [
      ...(final.failure ? [`The final gate did not pass. ${final.failure.summary}`] : []),
      ...tasks
        .filter(({ status }) => status !== 'done')
        .map(({ task, status, activity }) => `${task.id} was ${status}. ${activity}`),
    ],
  };
}

function writeChecklist({ progress }: PlannedRun): string[] {
  return progress.waves.flatMap(({ name, tasks }) => [
    '',
    `### ${name}`,
    '',
    ...tasks.flatMap(({ task, status }) => [
      `- [${status === 'done' ? 'x' : ' '}] \`${task.id}\` ${headline(task.goal, 200)}${status === 'done' ? '' : ` (${status})`}`,
      `  - Scope: ${task.scope.map((entry) => `\`${entry}\``).join(', ')}`,
      ...(task.verify ? [`  - Verify: \`${task.verify.replaceAll('\n', ' ')}\``] : []),
    ]),
  ]);
}
