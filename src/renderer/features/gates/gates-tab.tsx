import type { ReactNode } from 'react';
import type { Denial } from '#shared/guard';
import type { Decision, GateEntry, RunDetail } from '#shared/run';
import { duration, shortSha } from '#shared/text';
import { Mark } from '../../ui/mark.tsx';
import { Empty } from '../../ui/states.tsx';
import { Prose } from '../../ui/text.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { gateState } from './gate-state.ts';
import { LogLink } from './log-link.tsx';

type Row = string | GateEntry | Decision | Denial;

export function GatesTab({ detail: { gates, decisions, denials } }: { detail: RunDetail }): ReactNode {
  const byGate = Map.groupBy(gates, ({ gate }) => gate);
  const rows: Row[] = [
    ...(denials.length > 0 ? ['Commands that were stopped', ...denials] : []),
    ...(decisions.length > 0 ? ['Decisions', ...decisions] : []),
    ...[...byGate].flatMap(([gate, entries]) => [gate, ...entries]),
  ];
  if (rows.length === 0) return <Empty>No check has run yet. Each one shows here with its log.</Empty>;
  return (
    <>
      <p className="text-xs text-dim">
        A gate is the checks that must pass before the run goes on. Espalier runs them itself, and keeps every attempt.
      </p>
      <VirtualList label="Decisions and checks" className="card min-h-0 flex-1" items={rows} rowHeight={34}>
        {(row) => {
          if (typeof row === 'string') return <h2 className="bg-raised px-3 py-1.5 text-xs font-semibold">{row}</h2>;
          if ('reason' in row) return <DenialRow denial={row} />;
          return 'who' in row ? <DecisionRow decision={row} /> : <EntryRow entry={row} />;
        }}
      </VirtualList>
    </>
  );
}

function EntryRow({ entry }: { entry: GateEntry }): ReactNode {
  const { gate, name, command, detail, commit, seconds, terminal, outcome } = entry;
  const facts = [outcome !== 'passed' && outcome, commit && shortSha(commit), seconds !== null && duration(seconds)];
  return (
    <div className="grid grid-cols-[auto_1fr_auto_1.25rem] items-start gap-x-2 px-3 py-1.5">
      <Mark state={gateState(entry)} />
      <div>
        {name} {command && <code className="ml-1.5 text-dim">{command}</code>}
        {detail && (
          <p className="text-xs text-dim">
            <Prose text={detail} />
          </p>
        )}
      </div>
      <span className="text-xs/5 text-dim tabular-nums">{facts.filter(Boolean).join(' · ')}</span>
      <LogLink terminal={terminal} title={`${gate}: ${name}`} />
    </div>
  );
}

function DecisionRow({ decision: { gate, subject, option, by, who, why, at } }: { decision: Decision }): ReactNode {
  return (
    <div className="px-3 py-1.5">
      <p className="flex justify-between gap-3">
        <span>
          <span className="font-medium">{option}</span> · {subject}
        </span>
        <time className="shrink-0 text-xs/5 text-dim">{new Date(at).toLocaleString()}</time>
      </p>
      <p className="text-xs text-dim">
        {gate} · {who} ({by}) · <Prose text={why} />
      </p>
    </div>
  );
}

function DenialRow({ denial: { lane, task, command, decision, reason } }: { denial: Denial }): ReactNode {
  return (
    <div className="grid grid-cols-[auto_1fr] items-start gap-x-2 px-3 py-1.5">
      <Mark state="failed" />
      <div>
        <code className="line-clamp-3">{command}</code>
        <p className="text-xs text-dim">
          {task ?? lane} · {decision === 'deny' ? 'denied' : 'needed approval'} · <Prose text={reason} />
        </p>
      </div>
    </div>
  );
}
