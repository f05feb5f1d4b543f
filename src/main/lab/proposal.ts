// From a question alone: the lead proposes hypotheses, and they pass G1.
import { z } from 'zod';
import type { Assignment } from '#shared/config';
import { type Dossier, STOP } from '#shared/dossier';
import { errorMessage } from '#shared/errors';
import { reviewSchema } from '#shared/job-results';
import type { LabFile } from '#shared/lab';
import { count } from '#shared/text';
import { describeDegraded } from '#shared/team';
import { teamRisks } from '../agents/roles.ts';
import { judgeCommand } from '../guard/policy/judge.ts';
import type { Job } from '../runs/actions.ts';
import { type Advice, askAdviser, recordAdvice, whyNotAlone } from '../runs/adviser.ts';
import type { Flow } from '../runs/flow.ts';
import { autonomyNow } from '../runs/overrides/autonomy.ts';
import { ask, attemptResult, insist, perform } from '../runs/perform.ts';
import { type Checked, checkShape } from '../support/typed-file.ts';
import { proposalBrief, proposalReviewBrief } from './briefs.ts';
import { type LabRun, newTrial } from './context.ts';
import { added, type LabInput } from './input.ts';
import { validateLab } from './validate.ts';

const MAX_PROPOSED = 20;
const MAX_UNASKED_REVISIONS = 2;
const LANES = { lead: 'lead', review: 'review' };

/** The lead names no agent and no timeout: those are the user's. */
const proposalSchema = z.object({
  hypotheses: z
    .array(z.object({ id: z.string().optional(), text: z.string() }))
    .min(1)
    .max(MAX_PROPOSED),
  metric: z
    .object({
      command: z.string(),
      goal: z.enum(['min', 'max']),
      name: z.string().optional(),
      unit: z.string().optional(),
    })
    .nullish(),
  protect: z.array(z.string()).nullish(),
});

interface Proposal {
  file: LabFile;
  /** The lab, if it is approved. */
  input: LabInput;
}

export function proposeHypotheses(flow: Flow, lab: LabRun): LabInput {
  const { progress } = lab;
  let revision: { previous: LabFile; note: string } | null = null;
  for (let round = 1; ; round++) {
    Object.assign(progress, { phase: 'proposing', headline: 'The lead is proposing hypotheses' });
    const { value: proposal, by: author } = askLead(flow, lab, revision);
    const { hypotheses, metric, protect } = proposal.input;
    const units = hypotheses.map((hypothesis) => ({
      ...newTrial(lab, hypothesis).unit,
      reason: 'Proposed by the lead',
    }));
    Object.assign(progress, { units, metric, protect, comparison: metric ? 'measured' : 'judgement' });

    const review = reviewProposal(flow, lab, proposal.file, author);
    const note = decide(flow, lab, proposal, review, round);
    if (note === null) {
      perform(flow, 'release', { lanes: Object.values(LANES) });
      return proposal.input;
    }
    revision = { previous: proposal.file, note };
  }
}

function askLead(
  flow: Flow,
  lab: LabRun,
  revision: Parameters<typeof proposalBrief>[1],
): { value: Proposal; by: Assignment } {
  perform(flow, 'lane', { name: LANES.lead, title: 'Lead', at: lab.run.base });
  const job: Job = {
    lane: LANES.lead,
    role: 'lead',
    job: 'propose',
    assignment: lab.input.team.lead,
    prompt: () => proposalBrief(lab, revision),
    schema: proposalSchema,
  };
  return insist(flow, () => attemptResult(flow, job, (json) => checkProposal(json, lab.input)));
}

/** The user's own metric stands, and the lead can only add to what is protected. */
function checkProposal(json: unknown, input: LabInput): Checked<Proposal> {
  const shaped = checkShape(proposalSchema, json, (path) => `\`${path.join('.') || 'result'}\``);
  if (!shaped.ok) return shaped;
  const { hypotheses, metric, protect } = shaped.value;
  const checked = validateLab({
    question: input.question,
    hypotheses,
    metric: input.metric ?? metric,
    protect: [...new Set([...input.protect, ...(protect ?? [])])],
  });
  if (!checked.ok) return checked;
  const file = checked.value;
  if (new Set(file.hypotheses.map(({ text }) => text.toLowerCase())).size < file.hypotheses.length) {
    return { ok: false, problems: ['Two hypotheses say the same. Each must be a distinct idea.'] };
  }
  try {
    const proposed = added({ ...input, metric: file.metric ?? null, protect: file.protect }, file.hypotheses);
    return { ok: true, value: { file, input: proposed } };
  } catch (error) {
    return { ok: false, problems: [errorMessage(error)] };
  }
}

function reviewProposal(
  flow: Flow,
  { run, input: { team } }: LabRun,
  file: LabFile,
  author: Assignment,
): Advice | null {
  const outcome = askAdviser(flow, {
    lane: { name: LANES.review, title: 'Reviewer', at: run.base },
    job: 'review',
    prompt: () => proposalReviewBrief(file),
    schema: reviewSchema,
    assignment: team.adviser,
    authors: [author],
    settings: run.settings,
  });
  return outcome.ok ? recordAdvice(flow, 'Proposal', outcome.result) : null;
}

/** Null approves. Otherwise, what the lead is to change. */
function decide(flow: Flow, lab: LabRun, proposal: Proposal, review: Advice | null, round: number): string | null {
  const instruction = [review?.rationale, review?.fix_instruction].filter(Boolean).join('\n\n');
  const why = reasonToAsk(flow, lab, proposal, review, round);
  if (review && why === null) {
    const option = review.verdict === 'pass' ? 'approve' : 'changes';
    const subject = `Proposal ${round} of the lead`;
    perform(flow, 'decision', { gate: 'G1', subject, option, by: 'adviser', who: review.by, why: review.rationale });
    return option === 'approve' ? null : instruction;
  }
  Object.assign(lab.progress, { phase: 'approval', headline: 'Hypotheses ready to approve' });
  const { option, note } = ask(flow, approvalDossier(lab, proposal, review, why ?? ''));
  return option === 'approve' ? null : note || instruction;
}

/** Null when the adviser may decide alone. */
function reasonToAsk(flow: Flow, lab: LabRun, proposal: Proposal, review: Advice | null, round: number): string | null {
  const { settings } = lab.run;
  if (autonomyNow(flow, lab.run) !== 'autonomous')
    return 'No agent changes a file until you approve. Each then works in a lane of its own.';
  if (floorRisk(lab, proposal)) return 'The metric reaches the human floor, which needs you at every autonomy level.';
  if (!settings.sandbox.enabled) return 'There is no sandbox, so you see the lead’s proposal before it runs.';
  if (!review) return 'The adviser gave no verdict, so the proposal cannot pass without you.';
  const notAlone = whyNotAlone(review, settings, 'proposal');
  if (notAlone) return notAlone;
  if (review.confidence === 'low') return 'The adviser has low confidence in its verdict.';
  const mayRevise = review.verdict === 'fix' && round <= MAX_UNASKED_REVISIONS;
  return review.verdict === 'pass' || mayRevise ? null : 'The adviser found something blocking.';
}

function floorRisk({ run, input }: LabRun, { file: { metric } }: Proposal): string | null {
  if (input.metric || !metric) return null;
  const { decision, reason } = judgeCommand(metric.command, { hasServices: run.settings.services !== null });
  return decision === 'allow' ? null : `The metric would run many times. ${reason}`;
}

function approvalDossier(lab: LabRun, proposal: Proposal, review: Advice | null, why: string): Dossier {
  const { hypotheses, metric, protect } = proposal.input;
  const objects = review !== null && review.verdict !== 'pass';
  const risks = [
    metric && !lab.input.metric && `The lead chose the metric, which Espalier will run: ${metric.command}`,
    floorRisk(lab, proposal),
    !metric && 'There is no metric, so the lanes are compared by judgement',
    metric && protect.length === 0 && 'No file is protected, so a lane could win by changing the benchmark',
    !lab.run.settings.sandbox.enabled && 'There is no sandbox: agents and checks run with all of your access',
    review && describeDegraded(review.standing),
    ...teamRisks(lab.run.settings, { worker: lab.input.team.worker }),
  ];
  const verdict = objects ? 'objects to the proposal' : 'found nothing blocking';
  return {
    form: 'recommendation',
    gate: 'G1',
    title: `Approve ${count(hypotheses.length, 'hypothesis', 'hypotheses')} for this lab?`,
    why,
    verified: [
      { text: `The proposal is valid. It protects ${protect.join(', ') || 'no file'}`, passed: true },
      ...(review
        ? [{ text: `The adviser, ${review.by}, ${verdict}`, passed: !objects, terminal: review.terminal }]
        : []),
    ],
    risks: risks.filter((risk) => typeof risk === 'string'),
    recommended: objects ? 'changes' : 'approve',
    confidence: review?.confidence ?? 'low',
    rationale: review?.rationale ?? 'The adviser gave no verdict on it. Read it yourself.',
    output: hypotheses.map(({ id, text }) => `${id}: ${text}`).join('\n'),
    options: [
      { id: 'approve', label: 'Approve and run', effect: 'An agent starts on each hypothesis.' },
      {
        id: 'changes',
        label: 'Request changes',
        effect: `The lead proposes again from your note${objects ? ', or else from the adviser’s' : ''}.`,
        note: objects ? 'optional' : 'required',
      },
      STOP,
    ],
  };
}
