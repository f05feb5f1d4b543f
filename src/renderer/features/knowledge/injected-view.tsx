import type { ReactNode } from 'react';
import type { Injected, InjectedPart } from '#shared/knowledge';
import { Badge, Prose } from '../../ui/text.tsx';

const TONES: Record<InjectedPart['given'], 'green' | 'plain' | 'red'> = {
  'in full': 'green',
  'in part': 'green',
  'by path': 'plain',
  'left out': 'red',
};

/** What went into one injection and why, and then its exact text. */
export function InjectedView({ injected: { parts, text } }: { injected: Injected }): ReactNode {
  return (
    <>
      {parts.length > 0 && (
        <table className="data-table">
          <thead>
            <tr>
              <th className="w-22">Given</th>
              <th>What</th>
              <th>Why</th>
            </tr>
          </thead>
          <tbody>
            {parts.map(({ source, given, reason }, index) => (
              <tr key={index}>
                <td>
                  <Badge tone={TONES[given]}>{given}</Badge>
                </td>
                <td>
                  <code>{source}</code>
                </td>
                <td>
                  <Prose text={reason} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <pre className="rounded-md border bg-page p-3 leading-5 whitespace-pre-wrap">{text}</pre>
    </>
  );
}
