// The requirements document, which is the task's `prd.md`. Every worker is given it, so the design is not in it.
import { describeTerms } from '#shared/contract';
import type { Criterion } from '#shared/plan';
import { headline } from '#shared/text';
import { withoutIssueText } from '../../runs/issue-request.ts';
import type { PlanRun } from '../context.ts';
import { answersBrief } from './briefs.ts';

export function writeRequirements({ run, input, progress: { plan, interview } }: PlanRun): string {
  const sections = {
    Goal: [withoutIssueText(input.request), plan?.summary].filter(Boolean).join('\n\n') || plan?.title,
    Requirements: plan?.tasks.map(({ goal }) => `- ${headline(goal, 200)}`).join('\n'),
    ...(plan?.surfaces && {
      Contract: plan.surfaces
        .flatMap(describeTerms)
        .map((term) => `- ${term}`)
        .join('\n'),
    }),
    'Acceptance Criteria': plan?.criteria.map(describeCriterion).join('\n'),
    Notes: interview.length > 0 && answersBrief(interview),
  };
  const blocks = Object.entries(sections).map(([heading, body]) => `## ${heading}\n\n${body || 'None.'}`);
  return `${[`# ${plan?.title ?? run.title}`, ...blocks].join('\n\n')}\n`;
}

function describeCriterion({ id, text, risk }: Criterion): string {
  return `- ${id}${risk === 'critical' ? ' (critical)' : ''}: ${text}`;
}
