import type { ReactNode } from 'react';
import { type Plan, riskOf } from '#shared/plan';
import type { PlanProgress } from '#shared/progress';
import type { RunDetail } from '#shared/run';
import { CommandButton } from '../../app/command-button.tsx';
import { Empty } from '../../ui/states.tsx';
import { Badge, Prose, Section } from '../../ui/text.tsx';
import { PlanGraph } from './plan-graph.tsx';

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
      <TaskTable progress={progress} plan={plan} />
      {plan.criteria.length > 0 && <CriteriaTable plan={plan} />}
      {asked}
    </>
  );
}

function TaskTable({ progress, plan }: { progress: PlanProgress; plan: Plan }): ReactNode {
  return (
    <div className="card">
      <table aria-label="Tasks" className="data-table">
        <thead>
          <tr>
            <th className="w-[30%] @2xl:w-2/5">Task</th>
            <th>May change</th>
            <th>Verified by</th>
          </tr>
        </thead>
        <tbody>
          {progress.waves.flatMap(({ name, tasks }) =>
            tasks.map(({ task, widened }) => (
              <tr key={task.id}>
                <td>
                  <Prose text={task.goal} /> {riskOf(task, plan) === 'critical' && <Badge tone="red">critical</Badge>}
                  <p className="text-xs text-dim">
                    {[task.id, name, task.after.length > 0 && `after ${task.after.join(', ')}`]
                      .filter(Boolean)
                      .join(' · ')}
                  </p>
                </td>
                <td className="font-mono text-xs whitespace-pre-wrap text-dim">
                  {[...task.scope, ...widened.map(({ path }) => `${path} (widened)`)].join('\n')}
                </td>
                <td className="font-mono text-xs whitespace-pre-wrap text-dim">{task.verify}</td>
              </tr>
            )),
          )}
        </tbody>
      </table>
    </div>
  );
}

function CriteriaTable({ plan }: { plan: Plan }): ReactNode {
  return (
    <div className="card">
      <table aria-label="Criteria" className="data-table">
        <thead>
          <tr>
            <th className="w-[70%]">Criterion</th>
            <th>Covered by</th>
          </tr>
        </thead>
        <tbody>
          {plan.criteria.map(({ id, text, risk }) => (
            <tr key={id}>
              <td>
                <span className="mr-2 text-dim">{id}</span>
                <Prose text={text} /> {risk === 'critical' && <Badge tone="red">critical</Badge>}
              </td>
              <td className="text-dim">
                {plan.tasks.flatMap((task) => (task.criteria.includes(id) ? [task.id] : [])).join(', ') || 'No task'}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
