// The text for one moment of a conversation. Every adapter, and the preview, gets it from here.
import type { FileProblem, Injected, InjectedPart, Moment } from '#shared/knowledge';
import { headline } from '#shared/text';
import { fit, type Piece } from '../../knowledge/budget.ts';
import type { Snapshot } from '../../knowledge/library.ts';
import { renderPrompt } from '../prompts.ts';
import type { TaskContext } from '../task-context.ts';
import { type Offer, placeOf, type Sources, specOffer, taskOffers, workflowOffers } from './pieces.ts';
import { type Audience, type Selection, selectSpecs } from './select.ts';

const MAX_PROBLEMS = 20;
/** The most of the limit that a status's block may take. */
const BLOCK_SHARE = 0.35;
/** What a turn that brings nothing new may spend on naming its specs. */
const REMINDER_LENGTH = 2500;
const GENERAL_BLOCK = 'Go by your prompt, and follow the project’s specs. Read one before you change what it covers.';
/** Trellis's sub-agents look for this, and otherwise load the same files again. */
const TRELLIS_MARK = '<!-- trellis-hook-injected -->';

export interface Subject extends Sources, Omit<Audience, 'task'> {
  snapshot: Snapshot;
  task: TaskContext | null;
  status: string;
}

/** What a conversation has been told of, by source. `compose` keeps it up to date. */
export type Told = Map<string, { version: string; wasGiven: boolean; isSpec: boolean }>;

export function compose(subject: Subject, moment: Moment, limit: number, told: Told): Injected {
  const selection = selectSpecs(subject.snapshot, subject);
  const { offers, problems } = gather(subject, selection);
  if (moment !== 'turn') told.clear();

  // A start is followed by a turn. A compaction may come in the middle of one.
  const state = moment === 'start' ? null : stateBlock(subject, limit);
  const opening = [state?.text, ...introduction(subject, moment), withdraw(offers, told)].filter(Boolean).join('\n\n');
  const pieces = offers.flatMap((offer) => toPiece(offer, told) ?? []);
  const isReminder = moment === 'turn' && pieces.every(({ text }) => text === undefined);
  const room = Math.min(limit - opening.length - 2, isReminder ? REMINDER_LENGTH : Infinity);
  const others = moment === 'turn' ? null : { pieces: otherPieces(subject, selection), beyond: selection.othersBeyond };
  const body = fit({ pieces, beyond: selection.beyond }, others, room);

  const given = new Set(body.parts.filter((part) => part.given !== 'by path').map(({ source }) => source));
  for (const { source, version, isSpec } of offers) {
    // What did not fit at the start has one more chance, in the first turn.
    if (told.get(source)?.version === version || (moment !== 'turn' && !given.has(source))) continue;
    told.set(source, { version, isSpec, wasGiven: given.has(source) });
  }
  return {
    text: [opening, body.text].filter(Boolean).join('\n\n'),
    parts: [...(state?.parts ?? []), ...body.parts, ...problems.slice(0, MAX_PROBLEMS).map(leftOut)],
  };
}

function gather(subject: Subject, selection: Selection): { offers: Offer[]; problems: FileProblem[] } {
  const specs = selection.chosen.map((choice) => specOffer(subject, choice));
  const [requirements, ...research] = subject.task ? taskOffers(subject, subject.task) : [];
  // A spec that cannot be read is never selected, and a broken config or front matter selects the wrong ones.
  const chosen = new Set(selection.chosen.map(({ path }) => path));
  const ofFolder = subject.snapshot.problems.filter(({ file }) => !chosen.has(file));
  const ofSpecs = specs.filter((spec) => 'file' in spec);
  return {
    offers: [
      ...(requirements ? [requirements] : []),
      ...specs.filter((spec) => 'source' in spec),
      ...workflowOffers(subject),
      ...research,
    ],
    problems: [...(subject.task?.problems ?? []), ...selection.problems, ...ofSpecs, ...ofFolder],
  };
}

function toPiece({ source, reason, place, version, load, isSpec }: Offer, told: Told): Piece | null {
  const earlier = told.get(source);
  if (!earlier) return { source, reason, place, ...load() };
  if (earlier.version !== version) return { source, reason: `it has changed; ${reason}`, place, ...load() };
  return isSpec ? { source, place, reason: earlier.wasGiven ? 'given earlier' : reason } : null;
}

function otherPieces(subject: Subject, { others }: Selection): Piece[] {
  return others.map(({ path, reason }) => ({
    source: path,
    reason: `not selected; ${reason}`,
    place: () => placeOf(subject, path, subject.library.document(path)),
  }));
}

/** Forgets the specs that have been deleted or no longer apply, and says so once. */
function withdraw(offers: Offer[], told: Told): string {
  const current = new Set(offers.map(({ source }) => source));
  const gone = [...told].filter(([source, { isSpec }]) => isSpec && !current.has(source)).map(([source]) => source);
  for (const source of gone) told.delete(source);
  return gone.length > 0 ? headline(`No longer in force: ${gone.join(', ')}`, 300) : '';
}

function introduction({ folder, task, snapshot }: Subject, moment: Moment): string[] {
  if (moment === 'turn') return [];
  if (moment === 'subagent') return [folder.name === '.trellis' ? TRELLIS_MARK : '', renderPrompt('context')];
  // Trellis's sub-agents load the task that this names, so it must be on disk.
  const lead = task && snapshot.files.includes(`${task.path}/task.json`) ? `Active task: ${task.path}. ` : '';
  return [renderPrompt('context'), renderPrompt('context-subagents', { lead })];
}

function stateBlock(subject: Subject, limit: number): Injected {
  const { folder, task } = subject;
  const status = headline(subject.status, 60);
  const heading = task ? `Task: ${headline(task.id, 80)} (${status})` : `Status: ${status}`;
  const { block, ...part } = blockFor(subject, status, limit * BLOCK_SHARE);
  const source = `${folder.name}/workflow.md`;
  return { text: renderPrompt('workflow-state', { heading, block }), parts: [{ source, ...part }] };
}

function blockFor(
  { library, folder }: Subject,
  status: string,
  room: number,
): Omit<InjectedPart, 'source'> & { block: string } {
  const workflow = library.workflow(folder);
  const block = workflow?.blocks.get(status);
  if (!block) {
    const cause = workflow ? `it has no block for ${status}` : 'it is missing or cannot be read';
    return { block: GENERAL_BLOCK, given: 'left out', reason: `${cause}, so the general text was given` };
  }
  if (block.length <= room) return { block, given: 'in part', reason: `its block for the status ${status}` };
  const pointer = `Read the block for ${status} in ${folder.name}/workflow.md, which is too long to include.`;
  return { block: `${GENERAL_BLOCK} ${pointer}`, given: 'by path', reason: `its block for ${status} is too long` };
}

function leftOut({ file, line, message }: FileProblem): InjectedPart {
  return { source: line === null ? file : `${file}:${line}`, given: 'left out', reason: message };
}
