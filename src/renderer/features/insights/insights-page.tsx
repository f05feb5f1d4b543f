import { type ReactNode, useCallback, useState } from 'react';
import { describePeriod, type InsightTable, insightTables } from '#shared/insights';
import { count } from '#shared/text';
import { CommandButton } from '../../app/command-button.tsx';
import { useCommand } from '../../app/commands.ts';
import { api, desktop } from '../../app/connection.ts';
import { notify } from '../../app/notices.tsx';
import { useLoaded } from '../../ui/async.ts';
import { SelectField } from '../../ui/form.tsx';
import { Page } from '../../ui/page.tsx';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';

const LEAD = 'What this project’s runs show about its gates, agents and defaults. Nothing leaves this machine.';
const PERIODS = [7, 30, 90, 365].map((days) => ({ value: `${days}`, label: `The last ${days} days` }));

export default function InsightsPage(): ReactNode {
  const [days, setDays] = useState(30);
  const { value: insights, problem } = useLoaded(useCallback(() => api.insights({ days }), [days]));
  const tables = insights ? insightTables(insights) : [];
  useCommand('exportInsights', () => exportEvents(days), tables.length > 0);
  return (
    <Page title="Insights" lead={LEAD}>
      <div className="flex items-center gap-3">
        <SelectField
          isLabelHidden
          label="Period"
          options={PERIODS}
          value={`${days}`}
          onChange={(chosen) => setDays(Number(chosen))}
        />
        <p className="flex-1 text-dim">{insights && describePeriod(insights)}</p>
        <CommandButton command="exportInsights" />
      </div>
      <Problem message={problem} />
      {!insights && !problem && <Loading what="the insights" />}
      {insights && tables.length === 0 && <Empty>Nothing has run in this time. Start a run with New request.</Empty>}
      {insights && insights.advice.length > 0 && (
        <Section title="Worth changing">
          <ul className="card divide-y">
            {insights.advice.map((sentence) => (
              <li key={sentence} className="px-3 py-2">
                <Prose text={sentence} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {tables.map((table) => (
        <Table key={table.title} {...table} />
      ))}
    </Page>
  );
}

function Table({ title, rows: [headings = [], ...rows] }: InsightTable): ReactNode {
  return (
    <Section title={title}>
      <div className="card">
        <table aria-label={title} className="data-table tabular-nums">
          <thead>
            <tr className={headings.length > 5 ? '*:first:w-[18%]' : '*:first:w-2/5'}>
              {headings.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells) => (
              <tr key={cells[0]}>
                {cells.map((cell, column) => (
                  <td key={column} className={['0', '–', 'unknown'].includes(cell) ? 'text-dim' : ''}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

async function exportEvents(days: number): Promise<void> {
  const folder = await desktop.chooseFolder('Choose a folder for insights.jsonl');
  if (!folder) return;
  const { file, events } = await api.exportInsights({ days, folder });
  notify(`Wrote ${count(events, 'event')} to \`${file}\``);
}
