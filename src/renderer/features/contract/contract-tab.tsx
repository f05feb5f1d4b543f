import type { ReactNode } from 'react';
import { tagsOf, termsOf } from '#shared/contract';
import { type Criterion, type Surface, surfaceIdOf, TERMS } from '#shared/plan';
import type { Interview, PlanProgress } from '#shared/progress';
import type { GateEntry } from '#shared/run';
import { traceCriteria } from '#shared/trace';
import { Badge, Prose, Section } from '../../ui/text.tsx';
import { TraceTable } from './trace-table.tsx';

export default function ContractTab({ gates, progress }: { gates: GateEntry[]; progress: PlanProgress }): ReactNode {
  const { plan, contract, interview, research } = progress;
  const criteria = Map.groupBy(plan?.criteria ?? [], surfaceIdOf);
  return (
    <div className="flex max-w-5xl flex-col gap-4">
      <Remarks title="Changes to what was agreed" remarks={contract?.changes} />
      <Remarks title="Gaps" remarks={contract?.gaps} />
      {plan?.surfaces?.map((surface) => (
        <SurfaceCard
          key={surface.id}
          surface={surface}
          criteria={criteria.get(surface.id) ?? []}
          isNew={!contract?.existing.includes(surface.id)}
        />
      ))}
      {criteria.size > 0 && <TraceTable traces={traceCriteria(progress, gates)} />}
      <Remarks title="Marked critical by Espalier" remarks={contract?.raised} />
      {interview.length > 0 && <Turns interview={interview} />}
      <Notes title="The scout’s notes" text={research?.scout} />
      <Notes title="The adviser’s analysis" text={research?.analysis} />
    </div>
  );
}

function Remarks({ title, remarks = [] }: { title: string; remarks?: string[] }): ReactNode {
  if (remarks.length === 0) return null;
  return (
    <div className="card px-3 py-2">
      <Section title={title}>
        <Prose text={remarks.join('\n')} />
      </Section>
    </div>
  );
}

function SurfaceCard(props: { surface: Surface; criteria: Criterion[]; isNew: boolean }): ReactNode {
  const { surface, criteria, isNew } = props;
  const terms = termsOf(surface);
  return (
    <section className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <h2 className="mr-1 font-semibold">{surface.id}</h2>
        <Badge tone="accent">{isNew ? 'new contract' : 'existing contract'}</Badge>
        {tagsOf(surface).map(([tag, value]) => (
          <span key={tag} title={tag.replace('_', ' ')} className="flex">
            <Badge>{value}</Badge>
          </span>
        ))}
        <code className="text-dim">{surface.routes?.join(' ')}</code>
      </div>
      {terms.length > 0 && (
        <div className="card">
          <table aria-label={`Terms of ${surface.id}`} className="data-table">
            <thead>
              <tr>
                <th className="w-[70%]">Term</th>
                <th>Source of</th>
              </tr>
            </thead>
            <tbody>
              {terms.map(([id, text]) => (
                <tr key={id}>
                  <td>
                    <Prose text={text} />
                    <p className="text-xs text-dim">
                      {id} · {TERMS[id]}
                    </p>
                  </td>
                  <td className="text-dim">
                    {criteria.flatMap((criterion) => (criterion.source?.includes(id) ? criterion.id : [])).join(', ') ||
                      'No criterion of this plan'}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}

function Turns({ interview }: { interview: Interview }): ReactNode {
  return (
    <Section title="Interview">
      {interview.map(({ questions, answer }, turn) => (
        <div key={turn} className="card flex flex-col gap-1.5 px-3 py-2">
          {questions.map(({ question, recommended }, index) => (
            <p key={index}>
              <Prose text={`${index + 1}. ${question}`} />{' '}
              {recommended && <span className="text-dim">Recommended: {recommended}</span>}
            </p>
          ))}
          <p className="border-l-2 border-accent pl-2.5">
            <Prose text={answer} />
          </p>
        </div>
      ))}
    </Section>
  );
}

function Notes({ title, text }: { title: string; text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <Section title={title}>
      <Prose text={text} />
    </Section>
  );
}
