// What a run has learnt the hard way, read from its records so that earlier revisions count too.
import { headline } from '#shared/text';
import { listDecisions } from '../../store/decisions.ts';
import type { StepRow } from '../../store/schema.ts';
import { listSteps } from '../../store/steps.ts';
import type { CheckResult } from '../actions.ts';
import { toGateEntry } from '../gate-entries.ts';
import type { Step } from '../step.ts';
import { shorten } from './start.ts';

/** The gate of the decision that holds a root-cause analysis. */
export const ROOT_CAUSE = 'root cause';

const MAX_ITEMS = 25;
const MAX_ITEM_LENGTH = 1500;
const OUTPUT_LENGTH = 600;

export function describeRootCauses({ project, run }: Step): string[] {
  const analyses = listDecisions(project.store, run.id).filter(({ gate }) => gate === ROOT_CAUSE);
  return analyses.map(({ subject, option, why }) => `- ${subject} (${option}). ${why.replaceAll(/\s+/g, ' ')}`);
}

export function recollect(step: Step): string {
  const { store } = step.project;
  const steps = listSteps(store, step.run.id);
  const decisions = listDecisions(store, step.run.id).filter(({ gate }) => gate !== ROOT_CAUSE);
  const sections = {
    'Root-cause analyses': describeRootCauses(step),
    'Failures that were sent back': steps.flatMap(describeFailure),
    Verdicts: steps.flatMap(describeVerdict),
    Decisions: decisions.map(
      ({ gate, subject, option, by, why }) => `- ${gate}: ${subject}. The ${by} chose ${option}. ${why}`,
    ),
  };
  return Object.entries(sections)
    .map(([title, items]) => {
      const kept = items.slice(-MAX_ITEMS).map((item) => shorten(item, MAX_ITEM_LENGTH));
      const count = items.length > MAX_ITEMS ? ` (the last ${MAX_ITEMS} of ${items.length})` : '';
      return `${title}${count}:\n${kept.join('\n') || '(none)'}`;
    })
    .join('\n\n');
}

function describeFailure(row: StepRow): string[] {
  const entry = toGateEntry(row);
  if (entry?.outcome !== 'failed' || entry.name === 'review' || entry.gate === 'Base') return [];
  const output = row.type === 'check' && row.outcome?.ok ? (row.outcome.result as CheckResult).output : '';
  return [
    `- ${entry.gate}, ${headline(entry.command ?? entry.name, 200)}: ${entry.detail}\n${output.slice(-OUTPUT_LENGTH)}`.trim(),
  ];
}

function describeVerdict(row: StepRow): string[] {
  const entry = toGateEntry(row);
  return row.type === 'finding' && entry?.name === 'review' ? [`- ${entry.gate}: ${entry.detail}`] : [];
}
