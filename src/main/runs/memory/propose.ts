// Asks an agent for changes to the specs. It is an extra: with no usable result, the run notes that and goes on.
import { describeAssignment } from '#shared/config';
import { describeDestination, type RunMemory, type SpecProposal } from '#shared/tasks';
import { count, headline, someOf } from '#shared/text';
import { checkShape } from '../../support/typed-file.ts';
import type { Job } from '../actions.ts';
import type { Flow } from '../flow.ts';
import type { RunState } from '../kind.ts';
import { parseResult } from '../perform.ts';
import type { MemoryInput } from './input.ts';
import { specEditsSchema } from './proposal.ts';

export interface ProposalRequest {
  id: string;
  folder: string;
  lane: { name: string; title: string; at: string };
  job: Pick<Job, 'role' | 'job' | 'assignment' | 'prompt' | 'diff' | 'scope' | 'timeoutSeconds'>;
  /** The commit that accepting it would add to. Null for a proposal that is for the checkout. */
  onto: string | null;
}

export interface Proposed {
  proposal: SpecProposal | null;
  notes: string[];
}

export function propose(flow: Flow, { id, folder, lane, job, onto }: ProposalRequest): Proposed {
  const by = describeAssignment(job.assignment);
  const none = (cause: string): Proposed => ({
    proposal: null,
    notes: [`No spec was proposed: ${headline(cause, 200).replace(/\.?$/, '.')}`],
  });

  const opened = flow.attempt('lane', lane);
  const turn = opened.ok
    ? flow.attempt('job', { ...job, lane: lane.name, schema: specEditsSchema, fresh: true })
    : opened;
  if (!turn.ok) return none(turn.blocker.title);
  if (turn.result.output === null) return none(turn.result.cutShort?.detail ?? `${by} gave no result`);
  const json = parseResult(turn.result.output);
  const result = json.ok
    ? checkShape(specEditsSchema, json.value, (path) => `\`${path.join('.') || 'result'}\``)
    : json;
  if (!result.ok) return none(`the result of ${by} cannot be used. ${result.problems[0]}`);
  if (result.value.files.length === 0) return { proposal: null, notes: [] };

  const draft = flow.attempt('draftProposal', { onto, folder, edits: result.value.files });
  if (!draft.ok) return none(draft.blocker.output ?? draft.blocker.title);
  const { destination, files, refused } = draft.result;
  const summary = headline(result.value.summary ?? '', 500);
  return {
    proposal: files.length > 0 ? { id, by, summary, destination, files } : null,
    notes: refused.length > 0 ? [`Left out of the spec proposal: ${someOf(refused, 3)}.`] : [],
  };
}

export function withAnswer(proposal: SpecProposal | null, { additions }: MemoryInput): RunMemory['proposal'] {
  if (!proposal) return null;
  const answer = additions.find((addition) => 'proposal' in addition && addition.proposal.id === proposal.id);
  const status = answer && 'proposal' in answer ? (answer.isAccepted ? 'accepted' : 'dropped') : 'waiting';
  return { ...proposal, status };
}

/** What is left for the user to do about a proposal. */
export function remindOf(proposal: RunMemory['proposal'], run: RunState['run']): string[] {
  if (proposal?.status === 'accepted' && proposal.destination === 'checkout') {
    return [`The specs that you accepted are in your checkout, and apply now. Commit them to share them.`];
  }
  if (proposal?.status !== 'waiting') return [];
  const effect = describeDestination(proposal, run.branch);
  return [
    `A change to ${count(proposal.files.length, 'spec')} is proposed. Accepting ${effect}. Read it under Specs, or with \`espalier proposal ${run.id}\`.`,
  ];
}
