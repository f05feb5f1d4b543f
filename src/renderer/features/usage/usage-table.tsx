import type { ReactNode } from 'react';
import { contextText, costText, tokensText, type UsageRow } from '#shared/spend';
import { count } from '#shared/text';

const MAX_ROWS = 200;

interface Props {
  heading: 'Day' | 'Agent' | 'Run' | 'Lane';
  rows: UsageRow[];
  onOpen?: (name: string) => void;
}

export function UsageTable({ heading, rows, onOpen }: Props): ReactNode {
  if (rows.length === 0) return null;
  const hasContext = heading === 'Lane';
  return (
    <div className="card shrink-0">
      <table aria-label={`Usage by ${heading.toLowerCase()}`} className="data-table tabular-nums">
        <thead>
          <tr>
            <th>{heading}</th>
            <th className="w-14">Jobs</th>
            <th className="w-[26%]">Tokens</th>
            <th className="w-[19%]">Cost</th>
            {hasContext && <th className="w-[16%]">Context left</th>}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MAX_ROWS).map((row) => (
            <tr key={row.name}>
              <td title={row.title} className="truncate">
                {onOpen ? (
                  <button
                    type="button"
                    className="link max-w-full truncate align-bottom"
                    onClick={() => onOpen(row.name)}
                  >
                    {row.title ?? row.name}
                  </button>
                ) : (
                  row.name
                )}
              </td>
              <td>{row.jobs}</td>
              <Figure text={tokensText(row)} title={describeParts(row)} />
              <Figure text={costText(row)} />
              {hasContext && <Figure text={contextText(row.contextLeft)} />}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MAX_ROWS && (
        <p className="border-t px-3 py-2 text-xs text-dim">
          <code>espalier usage</code> also lists {count(rows.length - MAX_ROWS, 'more row')}.
        </p>
      )}
    </div>
  );
}

function Figure({ text, title }: { text: string; title?: string }): ReactNode {
  return (
    <td title={title} className={text === 'unknown' ? 'text-dim' : ''}>
      {text}
    </td>
  );
}

function describeParts({ tokens }: UsageRow): string | undefined {
  if (!tokens) return undefined;
  return Object.entries(tokens)
    .map(([part, amount]) => `${amount.toLocaleString('en')} ${part}`)
    .join(', ');
}
