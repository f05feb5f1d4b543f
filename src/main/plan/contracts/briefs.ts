// The parts of prompts that the ceremony and the contracts add.
import { stringify } from 'yaml';
import { describeTerms, designDocuments, designInputs } from '#shared/contract';
import { hasHumanInterface, surfacesOf, type Task } from '#shared/plan';
import type { Interview } from '#shared/progress';
import { renderPrompt } from '../../runs/prompts.ts';
import type { PlannedRun, PlanRun } from '../context.ts';
import { ceremonyOf } from './ceremony.ts';
import type { Stored } from './files.ts';

const MAX_NAMED_CONTRACTS = 100;

/** `lead`: it should interview the user. `sparing`: it asks only if it must. `closed`: it may not ask. */
export type Asking = 'lead' | 'sparing' | 'closed';

export function ceremonyBrief({ input, progress }: PlanRun, stored: Stored, asking: Asking): string {
  const { isQuick } = ceremonyOf(input);
  const { research } = progress;
  const names = stored.surfaces.slice(0, MAX_NAMED_CONTRACTS).map(({ id }) => `${id}.yaml`);
  return [
    isQuick && input.size && !input.revision.previous && renderPrompt('plan-quick'),
    research && (research.scout || research.analysis) && renderPrompt('plan-research', {}, { ...research }),
    !isQuick && renderPrompt('plan-contract'),
    names.length > 0 && renderPrompt('plan-contracts-kept', { folder: stored.folder ?? '', names: names.join(', ') }),
    renderPrompt(`questions-${asking}`),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function answersBrief(interview: Interview): string {
  const turns = interview.map(({ questions, answer }) => {
    const lines = questions.map(
      ({ question, recommended }, index) =>
        `${index + 1}. ${question}${recommended ? ` (recommended: ${recommended})` : ''}`,
    );
    return `${lines.join('\n')}\n\nAnswer: ${answer}`;
  });
  return turns.join('\n\n') || '(none)';
}

/** For the adviser at G1. Empty when the engine found nothing, or the plan has no contract. */
export function findingsBrief({ plan, progress: { contract } }: PlannedRun): string {
  const findings = [...(contract?.changes ?? []), ...(contract?.gaps ?? [])];
  return plan.surfaces && findings.length > 0
    ? `\n\n${renderPrompt('review-contract', {}, { findings: findings.join('\n') })}`
    : '';
}

/** The terms of these tasks' surfaces. Empty when there are none. */
export function termsBrief({ plan }: PlannedRun, tasks: Task[]): string {
  const terms = [...new Set(tasks.flatMap((task) => surfacesOf(task, plan)))].flatMap(describeTerms);
  return terms.length > 0 ? renderPrompt('task-contract', {}, { terms: terms.join('\n') }) : '';
}

/** A task's terms and, where one of its surfaces has a human interface, the design. */
export function contractBrief(run: PlannedRun, task: Task): string {
  const {
    plan,
    progress: { design },
  } = run;
  const surfaces = surfacesOf(task, plan);
  const parts = [termsBrief(run, [task])].filter(Boolean);
  if (design && (task.design_profile || surfaces.some(hasHumanInterface))) {
    const others = new Set(plan.surfaces?.filter((each) => !surfaces.includes(each)).map(({ id }) => id));
    const screens = design.wireframes.filter(({ surface }) => surfaces.length === 0 || !others.has(surface ?? ''));
    const sections = [
      stringify(Object.fromEntries(designInputs(design))).trim(),
      ...designDocuments(design).map(([title, body]) => `# ${title}\n\n${body}`),
      ...screens.map(({ screen, drawing }) => `# Wireframe: ${screen}\n\n${drawing}`),
    ];
    parts.push(renderPrompt('task-design', {}, { design: sections.join('\n\n') }));
  }
  return parts.join('\n\n');
}
