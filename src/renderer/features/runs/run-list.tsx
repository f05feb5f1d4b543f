import type { ReactNode } from 'react';
import { type CommandId, COMMANDS } from '#shared/commands';
import { hasEnded, headlineOf, type RunSummary } from '#shared/run';
import { Shortcut } from '../../app/command-button.tsx';
import { runCommand, useCommand } from '../../app/commands.ts';
import { Mark } from '../../ui/mark.tsx';
import { Problem } from '../../ui/states.tsx';
import { Age } from '../../ui/time.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { runState } from './run-state.ts';
import { shownRun, showRun, useRuns } from './store.ts';

const GROUPS = ['Needs you', 'Running', 'Ended'] as const;

function groupOf({ dossiers, status }: RunSummary): (typeof GROUPS)[number] {
  if (dossiers.length > 0) return 'Needs you';
  return hasEnded(status) ? 'Ended' : 'Running';
}

export function RunList(): ReactNode {
  const runs = useRuns((state) => state.runs);
  const page = useRuns((state) => state.page);
  const problem = useRuns((state) => state.problem);
  const groups = Map.groupBy(runs, groupOf);
  const rows = GROUPS.flatMap((name): (string | RunSummary)[] => {
    const members = groups.get(name);
    return members ? [`${name} · ${members.length}`, ...members] : [];
  });
  const waiting = groups.get('Needs you') ?? [];
  useCommand('nextWaiting', () => showNext(waiting), waiting.length > 0);

  return (
    <nav aria-label="Project" className="flex w-52 shrink-0 flex-col gap-1 border-r bg-panel p-2 xl:w-60">
      <PageButton command="newRequest" isCurrent={page.kind === 'request'} className="border font-medium" />
      <Problem message={problem} />
      {runs.length === 0 && <p className="p-2.5 text-xs text-dim">Runs appear here, with those that need you first.</p>}
      <VirtualList
        label="Runs"
        className="min-h-0 flex-1"
        items={rows}
        rowHeight={50}
        keyOf={(row) => (typeof row === 'string' ? row : row.id)}
      >
        {(row) =>
          typeof row === 'string' ? (
            <p className="px-2.5 pt-3 pb-1 text-xs font-semibold text-dim">{row}</p>
          ) : (
            <RunRow run={row} isCurrent={page.kind === 'run' && page.run === row.id} />
          )
        }
      </VirtualList>
      <PageButton command="issues" isCurrent={page.kind === 'issues'} className="text-dim" />
      <PageButton command="pulls" isCurrent={page.kind === 'pulls'} className="text-dim" />
      <PageButton command="memory" isCurrent={page.kind === 'memory'} className="text-dim" />
      <PageButton command="agents" isCurrent={page.kind === 'agents'} className="text-dim" />
      <PageButton command="insights" isCurrent={page.kind === 'insights'} className="text-dim" />
      <PageButton command="settings" isCurrent={page.kind === 'settings'} className="text-dim" />
    </nav>
  );
}

function showNext(runs: RunSummary[]): void {
  const next = runs[(runs.findIndex(({ id }) => id === shownRun()) + 1) % runs.length];
  if (next) showRun(next.id);
}

function PageButton(props: { command: CommandId; isCurrent: boolean; className: string }): ReactNode {
  const { command, isCurrent, className } = props;
  return (
    <button
      type="button"
      aria-current={isCurrent}
      className={`flex items-center justify-between rounded-md px-2.5 py-1.5 hover:bg-raised aria-[current=true]:bg-raised ${className}`}
      onClick={() => runCommand(command)}
    >
      {COMMANDS[command].label}
      <Shortcut command={command} />
    </button>
  );
}

function RunRow({ run, isCurrent }: { run: RunSummary; isCurrent: boolean }): ReactNode {
  const [dossier] = run.dossiers;
  return (
    <button
      type="button"
      aria-current={isCurrent}
      title={run.title}
      className="grid w-full grid-cols-[auto_1fr_auto] items-center gap-x-2 rounded-md px-2.5 py-1.5 text-left hover:bg-raised aria-[current=true]:bg-raised"
      onClick={() => showRun(run.id)}
    >
      <Mark state={runState(run)} />
      <span className="truncate">{run.title}</span>
      <Age since={dossier?.openedAt ?? (hasEnded(run.status) ? run.updatedAt : run.createdAt)} />
      <span className="col-span-2 col-start-2 truncate text-xs text-dim">
        {dossier?.title ?? (run.status === 'paused' ? 'Paused' : headlineOf(run))}
      </span>
    </button>
  );
}
