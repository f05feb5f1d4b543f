// What a lab was asked to do. Adding, cancelling, retrying and forking each make a new input from the last.
import type { Assignment } from '#shared/config';
import { UserError } from '#shared/errors';
import {
  type Attempt,
  type LabUnit,
  type LabFile,
  MAX_HYPOTHESES,
  type Metric,
  type WrittenHypothesis,
} from '#shared/lab';
import type { ChangeRequest } from '#shared/review';
import { someOf } from '#shared/text';
import type { Team } from '../agents/roles.ts';

const MAX_ID_LENGTH = 32;

export interface Hypothesis {
  id: string;
  text: string;
  assignment: Assignment;
  timeoutSeconds: number;
  attempt: number;
  /** Its place in the queue. A retry goes to the back. */
  turn: number;
  /** What the user said with the retry. */
  note: string;
  /** `commit` is null when the other had changed nothing yet. */
  fork: { of: string; commit: string | null } | null;
  /** The changes that the user asked for, and the earlier attempt's commit that this one starts from. */
  followUp: { commit: string; request: ChangeRequest } | null;
  cancelled: boolean;
  keptAs: string[];
  earlier: Attempt[];
}

export interface LabInput {
  question: string;
  team: Team;
  metric: Metric | null;
  protect: string[];
  timeoutSeconds: number;
  /** Empty until the lead's proposal has passed G1. */
  hypotheses: Hypothesis[];
}

export function firstInput(lab: LabFile, team: Team, timeoutSeconds: number): LabInput {
  const { question, metric = null, protect, timeout = timeoutSeconds } = lab;
  return added({ question, team, metric, protect, timeoutSeconds: timeout, hypotheses: [] }, acrossAgents(lab));
}

export function added(input: LabInput, written: WrittenHypothesis[], fork: Hypothesis['fork'] = null): LabInput {
  if (input.hypotheses.length + written.length > MAX_HYPOTHESES) {
    throw new UserError('bad_input', `A lab holds at most ${MAX_HYPOTHESES} hypotheses. Split it into several.`);
  }
  // Lower case, because an id names a folder, and on macOS two that differ only in case are one.
  const taken = new Set(input.hypotheses.map(({ id }) => id.toLowerCase()));
  for (const id of written.flatMap((entry) => entry.id ?? [])) {
    if (taken.has(id.toLowerCase())) {
      throw new UserError('bad_input', `Hypothesis "${id}" is there twice. Give each hypothesis its own id.`);
    }
    taken.add(id.toLowerCase());
  }
  const firstTurn = nextTurn(input);
  const hypotheses = written.map((entry, index) => ({
    id: entry.id ?? freeId(entry.text, taken),
    text: entry.text,
    assignment: assignmentOf(entry, input.team.worker),
    timeoutSeconds: entry.timeout ?? input.timeoutSeconds,
    attempt: 1,
    turn: firstTurn + index,
    note: '',
    fork,
    followUp: null,
    cancelled: false,
    keptAs: [],
    earlier: [],
  }));
  return { ...input, hypotheses: [...input.hypotheses, ...hypotheses] };
}

export function retried(input: LabInput, unit: LabUnit, note: string = ''): LabInput {
  const { id, attempt, outcome, commit, lane, findings, keptAs } = unit;
  const earlier = outcome ? [...unit.earlier, { attempt, outcome, commit, lane, findings, keptAs }] : unit.earlier;
  return changed(input, id, {
    attempt: attempt + 1,
    earlier,
    note,
    followUp: null,
    turn: nextTurn(input),
    cancelled: false,
    keptAs: [],
  });
}

export function changed(input: LabInput, id: string, changes: Partial<Hypothesis>): LabInput {
  const chosen = findHypothesis(input.hypotheses, id);
  return { ...input, hypotheses: input.hypotheses.map((each) => (each === chosen ? { ...each, ...changes } : each)) };
}

export function findHypothesis<Entry extends { id: string }>(entries: Entry[], id: string): Entry {
  const found = entries.find((entry) => entry.id.toLowerCase() === id.toLowerCase());
  if (found) return found;
  const ids = entries.map((entry) => entry.id);
  throw new UserError('not_found', `This lab has no hypothesis "${id}". It has ${someOf(ids, 20) || 'none yet'}.`);
}

function acrossAgents({ question, hypotheses, agents }: LabFile): WrittenHypothesis[] {
  if (agents.length === 0) return hypotheses;
  const taken = new Set(hypotheses.flatMap(({ id }) => id?.toLowerCase() ?? []));
  const forEachAgent = (entry: WrittenHypothesis, stem: string): WrittenHypothesis[] =>
    agents.map((agent) => {
      const id = freeId(`${stem} ${agent.agent} ${agent.model ?? ''}`, taken, 2 * MAX_ID_LENGTH);
      return { ...entry, id, agent };
    });
  if (hypotheses.length === 0) return forEachAgent({ text: question }, '');
  return hypotheses.flatMap((entry) =>
    entry.agent ? [entry] : forEachAgent(entry, entry.id ?? freeId(entry.text, new Set())),
  );
}

function assignmentOf({ agent, model }: WrittenHypothesis, worker: Assignment): Assignment {
  const assignment = agent ?? worker;
  return model ? { ...assignment, model } : assignment;
}

/** Made of the text's first words, and added to `taken`. */
function freeId(text: string, taken: Set<string>, length: number = MAX_ID_LENGTH): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['hypothesis'];
  const letters = Array.from(words.join('-'));
  const cut = letters.slice(0, length).join('');
  const stem = letters.length > length ? cut.replace(/-[^-]*$/, '') : cut;
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
  taken.add(id);
  return id;
}

function nextTurn({ hypotheses }: LabInput): number {
  return Math.max(0, ...hypotheses.map(({ turn }) => turn)) + 1;
}
