import type { ReactNode } from 'react';
import { type Design, designDocuments, designInputs } from '#shared/contract';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Prose, Section } from '../../ui/text.tsx';

export default function DesignTab({ design }: { design: Design }): ReactNode {
  return (
    <div className="flex max-w-5xl flex-col gap-4">
      <dl className="card grid grid-cols-2 gap-x-6 gap-y-2 px-3 py-2 @3xl:grid-cols-4">
        {designInputs(design).map(([name, value]) => (
          <div key={name}>
            <dt className="text-xs font-semibold text-dim">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {design.wireframes.map(({ screen, drawing }, index) => (
        <Section key={index} title={`Wireframe: ${screen}`}>
          <ScrollArea label={`Wireframe of ${screen}`} className="card p-3">
            <pre className="leading-tight">{drawing}</pre>
          </ScrollArea>
        </Section>
      ))}
      {designDocuments(design).map(([title, body]) => (
        <Section key={title} title={title}>
          <Prose text={body} />
        </Section>
      ))}
      <p className="text-xs text-dim">
        Only the tasks on a human interface are given this. To have it changed, request changes to the plan.
      </p>
    </div>
  );
}
