import { type ReactNode, useState } from 'react';
import type { Denial } from '#shared/guard';
import { NO_MUTATION_TOOL } from '#shared/profiles';
import type { Decision, GateEntry, RunDetail } from '#shared/run';
import { duration, shortSha } from '#shared/text';
import { Mark } from '../../ui/mark.tsx';
import { Empty } from '../../ui/states.tsx';
import { Prose } from '../../ui/text.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { gateState } from './gate-state.ts';
import { LogLink } from './log-link.tsx';
import { type Album, ScreenshotsDialog, ScreenshotsLink } from './screenshots.tsx';

type Row = string | GateEntry | Decision | Denial;

export function GatesTab({ detail }: { detail: RunDetail }): ReactNode {
  const { run, settings, gates, decisions, denials } = detail;
  const [album, setAlbum] = useState<Album | null>(null);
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
        {run.kind === 'plan' && !settings.mutation?.length && ` ${NO_MUTATION_TOOL}`}
      </p>
      <VirtualList label="Decisions and checks" className="card min-h-0 flex-1" items={rows} rowHeight={34}>
        {(row) => {
          if (typeof row === 'string') return <h2 className="bg-raised px-3 py-1.5 text-xs font-semibold">{row}</h2>;
          if ('reason' in row) return <DenialRow denial={row} />;
          return 'who' in row ? <DecisionRow decision={row} /> : <EntryRow entry={row} onOpen={setAlbum} />;
        }}
      </VirtualList>
      {album && <ScreenshotsDialog run={run.id} album={album} onClose={() => setAlbum(null)} />}
    </>
  );
}

function EntryRow({ entry, onOpen }: { entry: GateEntry; onOpen: (album: Album) => void }): ReactNode {
  const {
    gate,
    name,
    command,
    detail,
    commit,
    seconds,
    terminal,
    outcome,
    cached,
    failedFirst,
    screenshots = [],
  } = entry;
  const title = `${gate}: ${name}`;
  const time = cached ? 'cached' : seconds !== null && duration(seconds);
  const facts = [outcome !== 'passed' && outcome, commit && shortSha(commit), time];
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
        {failedFirst && (
          <p className="text-xs">
            <LogLink terminal={failedFirst} title={`${title}, when it failed`} text="log of the failure" />
          </p>
        )}
        <ScreenshotsLink album={{ title, screenshots }} onOpen={onOpen} />
      </div>
      <span className="text-xs/5 text-dim tabular-nums">{facts.filter(Boolean).join(' · ')}</span>
      <LogLink terminal={terminal} title={title} />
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
