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
            <Drawing text={drawing} />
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

/** The bundled font has neither box-drawing nor wide characters, and another's would push the columns out of line. */
function Drawing({ text }: { text: string }): ReactNode {
  const plain = text
    .replaceAll(/[─━═]/g, '-')
    .replaceAll(/[│┃║]/g, '|')
    .replaceAll(/[\u2500-\u257F]/g, '+');
  return (
    <pre className="leading-tight">
      {plain.split(/([\u3000-\u9FFF\uFF01-\uFF60]+)/).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <span
            key={index}
            className="inline-block [text-align-last:justify]"
            style={{ width: `${part.length * 2}ch` }}
          >
            {part}
          </span>
        ),
      )}
    </pre>
  );
}
