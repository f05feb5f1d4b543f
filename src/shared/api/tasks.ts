// The knowledge folder’s tasks and journal, and what a run adds to them.
import { z } from 'zod';
import { autonomySchema } from '../config.ts';
import { text } from '../lenient.ts';
import type { RunSummary } from '../run.ts';
import type { TaskList } from '../tasks.ts';
import { base, note, nothing, run } from './inputs.ts';

/** Its folder's name or path, or that name without the date. */
const task = z.object({ task: text });

export const taskInputs = {
  listTasks: nothing,
  /** Starts a plan run on a task, or carries on the run that has it. */
  startTask: task.extend({ autonomy: autonomySchema.optional(), ...base }),
  /** Archives and journals a task whose work was done outside a run, on a new run's branch. */
  finishTask: task.extend({ summary: note.optional() }),
  /** Starts a run in which the scout drafts specs from the code. */
  startScout: z.object({ note: note.optional() }),
  /** With a `proposal` id, it is refused if the run has made another since. */
  answerProposal: run.extend({ accept: z.boolean(), proposal: text.optional() }),
};

export interface TaskOutputs {
  listTasks: TaskList;
  startTask: RunSummary;
  finishTask: RunSummary;
  startScout: RunSummary;
  answerProposal: RunSummary;
}
