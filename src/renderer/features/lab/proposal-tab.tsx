import type { ReactNode } from 'react';
import type { LabProgress } from '#shared/lab';
import { duration } from '#shared/text';
import { Prose, Section } from '../../ui/text.tsx';
import { describeComparison } from './comparison-table.tsx';
import { describeUnit } from './unit-state.ts';

export function ProposalTab({ lab }: { lab: LabProgress }): ReactNode {
  const { question, units, metric, protect, timeoutSeconds } = lab;
  return (
    <div className="flex flex-col gap-4 py-1">
      <Section title="Question">
        <Prose text={question} />
      </Section>
      <Section title="The lead’s hypotheses">
        <ol className="card divide-y">
          {units.map((unit) => (
            <li key={unit.id} className="px-3 py-2">
              <Prose text={unit.text} />
              <p className="text-xs text-dim">{describeUnit(unit)}</p>
            </li>
          ))}
        </ol>
      </Section>
      <Section title="Compared by">
        <p>{describeComparison(metric)}</p>
        {metric && <code className="card px-3 py-2 whitespace-pre-wrap">{metric.command}</code>}
      </Section>
      <Section title="Protected files">
        {protect.length > 0 ? <code>{protect.join(', ')}</code> : <p className="text-dim">None.</p>}
      </Section>
      <Section title="Time for each turn of an agent">
        <p>{duration(timeoutSeconds)}</p>
      </Section>
    </div>
  );
}
