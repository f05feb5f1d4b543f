import type { ReactNode } from 'react';
import type { PlanProgress } from '#shared/progress';
import type { RunDetail } from '#shared/run';
import { CommandButton } from '../../app/command-button.tsx';
import { Empty } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';
import { Handoffs } from './handoffs.tsx';
import { PlanGraph } from './plan-graph.tsx';
import { CriteriaTable, TaskTable } from './plan-tables.tsx';

export default function PlanTab({ detail, progress }: { detail: RunDetail; progress: PlanProgress }): ReactNode {
  const { plan, request, revision, changes } = progress;
  const asked = request && (
    <Section title="Your request">
      <Prose text={request} />
    </Section>
  );
  if (!plan) {
    return (
      <>
        {asked}
        <Empty>There is no plan yet. The lead’s terminal is under Lanes.</Empty>
      </>
    );
  }
  return (
    <>
      <div className="flex items-start justify-between gap-4">
        <div>
          <Prose text={plan.summary ?? ''} />
          <p className="text-xs text-dim">
            A Wave is a set of tasks that run side by side. Its checks must pass before the next one starts.
            {plan.refactor && ' This plan is a refactoring, so no task may change an existing assertion.'}
          </p>
        </div>
        <CommandButton command="editPlan" />
      </div>
      {changes.length > 0 && (
        <div className="card px-3 py-2">
          <Section title={`What revision ${revision} changed`}>
            <Prose text={changes.join('\n')} />
          </Section>
        </div>
      )}
      <PlanGraph detail={detail} waves={progress.waves} />
      <Handoffs waves={progress.waves} />
      <TaskTable progress={progress} plan={plan} />
      {plan.criteria.length > 0 && <CriteriaTable plan={plan} />}
      {asked}
    </>
  );
}
