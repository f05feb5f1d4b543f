import type { ReactNode } from 'react';
import { shortSha } from '#shared/text';
import type { Trace } from '#shared/trace';
import { Mark, type State } from '../../ui/mark.tsx';
import { Badge, Prose } from '../../ui/text.tsx';
import { LogLink } from '../gates/log-link.tsx';
import { showChanges } from '../run/store.ts';

const STATES: Record<Trace['status'], State> = {
  verified: 'passed',
  unverified: 'not finished',
  unfinished: 'queued',
  uncovered: 'failed',
};

export function TraceTable({ traces }: { traces: Trace[] }): ReactNode {
  return (
    <div className="card">
      <table aria-label="Criteria" className="data-table">
        <thead>
          <tr>
            <th className="w-[58%]">Criterion</th>
            <th>Task, commit and check</th>
          </tr>
        </thead>
        <tbody>
          {traces.map(({ criterion: { id, text, risk, source, after, class: kind }, status, tasks }) => (
            <tr key={id}>
              <td>
                <div className="flex gap-2">
                  <Mark state={STATES[status]} />
                  <div className="min-w-0">
                    <Prose text={text} /> {risk === 'critical' && <Badge tone="red">critical</Badge>}
                    <p className="text-xs text-dim">
                      {[
                        id,
                        kind,
                        source?.length && `from ${source.join(', ')}`,
                        after?.length && `after ${after.join(', ')}`,
                      ]
                        .filter(Boolean)
                        .join(' · ')}
                    </p>
                  </div>
                </div>
              </td>
              <td>
                {tasks.length === 0 && <span className="text-dim">No task</span>}
                {tasks.map((traced) => (
                  <TracedTask key={traced.state.task.id} {...traced} />
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function TracedTask({ state: { task, commits }, check }: Trace['tasks'][number]): ReactNode {
  const commit = commits.at(-1);
  return (
    <div>
      {task.id}{' '}
      {commit && (
        <button type="button" className="link font-mono text-xs" onClick={() => showChanges(task.id)}>
          {shortSha(commit)}
        </button>
      )}
      <p className="text-xs text-dim">
        <code>{task.verify}</code> {check && <LogLink terminal={check.terminal} title={task.verify} text="passed" />}
      </p>
    </div>
  );
}
