// The prompts of a lab's jobs.
import type { LabFile } from '#shared/lab';
import { describeRequests } from '../runs/change-requests.ts';
import { renderPrompt } from '../runs/prompts.ts';
import type { LabRun, Trial } from './context.ts';

export function hypothesisBrief({ lab, hypothesis }: Trial): string {
  const { question } = lab.input;
  const { id, text, fork, note, followUp } = hypothesis;
  const notes = [
    fork && `Your lane starts with the work of hypothesis ${fork.of}. Build on it.`,
    note && `This is a new attempt. The user says: ${note}`,
    followUp &&
      `Your lane starts with your earlier work on it. Write your findings again, for the work as a whole.\n\n${describeRequests([followUp.request])}`,
  ];
  return renderPrompt('hypothesis', {
    question,
    id,
    text,
    notes: notes.filter(Boolean).join('\n\n'),
    rules: rulesOf(lab.input, lab),
    minutes: String(Math.ceil(hypothesis.timeoutSeconds / 60)),
  });
}

export function findingsBrief(trial: Trial, problems: string, files: Record<string, string>): string {
  const written = { problems, json: files['findings.json'] ?? '', markdown: files['findings.md'] ?? '' };
  return renderPrompt('invalid-findings', { job: hypothesisBrief(trial) }, written);
}

export function hypothesisReviewBrief({ lab, unit }: Trial): string {
  const findings = (unit.findings?.items ?? []).map(({ type, summary }) => `${type}: ${summary}`).join('\n');
  return renderPrompt('review-hypothesis', { question: lab.input.question }, { hypothesis: unit.text, findings });
}

export function proposalBrief(lab: LabRun, revision: { previous: LabFile; note: string } | null): string {
  const values = { question: lab.input.question, rules: rulesOf(lab.input, lab), note: revision?.note ?? '(none)' };
  return renderPrompt('propose', values, { previous: revision ? JSON.stringify(revision.previous, null, 2) : '' });
}

export function proposalReviewBrief(proposal: LabFile): string {
  return renderPrompt(
    'review-proposal',
    { question: proposal.question },
    { proposal: JSON.stringify(proposal, null, 2) },
  );
}

function rulesOf({ metric, protect }: LabRun['input'], { run }: LabRun): string {
  const checks = run.settings.checks.map((check) => `\`${check.run}\``);
  return [
    `- Checks that must pass: ${checks.join(', ') || 'none'}`,
    metric
      ? `- The metric: \`${metric.command}\`, where ${metric.goal === 'min' ? 'lower' : 'higher'} is better`
      : '- There is no metric. A reviewer judges the change, and a smaller one ranks higher',
    `- Protected files, which must not change: ${protect.join(', ') || 'none'}`,
  ].join('\n');
}
