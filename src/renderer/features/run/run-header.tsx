import type { ReactNode } from 'react';
import { describeDrift } from '#shared/drift';
import { hasEnded, type RunDetail, type RunStatus } from '#shared/run';
import { CommandButton } from '../../app/command-button.tsx';
import { useCommand } from '../../app/commands.ts';
import { api, desktop } from '../../app/connection.ts';
import { notify } from '../../app/notices.tsx';
import { Mark } from '../../ui/mark.tsx';
import { Problem } from '../../ui/states.tsx';
import { runState } from '../runs/run-state.ts';
import { useDrift } from './drift.ts';
import { changeView, followRun } from './store.ts';

const HELD: Partial<Record<RunStatus, string>> = {
  paused: 'Paused. Jobs under way finish, and nothing new starts until you resume.',
  stopped: 'Stopped. Its work is saved, and it goes on from here if you resume.',
};

export function RunHeader({ detail }: { detail: RunDetail }): ReactNode {
  const { run } = detail;
  useRunCommands(detail);
  useDrift(run);
  const state = run.status === 'failed' ? 'Failed' : run.headline;
  const base = run.drift?.behind || run.drift?.isMerged ? describeDrift(run.drift) : `from ${run.baseName}`;
  const isMerged = run.drift?.isMerged && hasEnded(run.status);
  const facts = [...(isMerged ? [] : [state]), base, ...(run.kind === 'plan' ? [run.autonomy] : [])];
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <h1 title={run.title} className="truncate text-base font-semibold">
            {run.title}
          </h1>
          <p className="flex gap-1.5 text-xs text-dim">
            <Mark state={runState(run)} />
            <span className="truncate">{facts.join(' · ')}</span>
          </p>
        </div>
        <div className="flex gap-1.5">
          <CommandButton command="addHypothesis" />
          <CommandButton command="updateRun" />
          <CommandButton command="revise" />
          <CommandButton command="pause" />
          <CommandButton command="stop" />
          <CommandButton command="exportReport" />
          <CommandButton command="resume" tone={run.dossiers.length === 0 ? 'primary' : 'plain'} />
          <CommandButton command="finish" tone={run.dossiers.length === 0 ? 'primary' : 'plain'} />
        </div>
      </div>
      {HELD[run.status] && <p className="card px-3 py-2">{HELD[run.status]}</p>}
      <Problem message={run.status === 'failed' ? `${run.headline}\nPut the cause right, then resume.` : null} />
    </>
  );
}

function useRunCommands({ run: { id: run, status, branch, base }, progress, lanes }: RunDetail): void {
  const isPlan = progress.kind === 'plan';
  const isDirect = progress.kind === 'direct';
  const isOpen = !hasEnded(status);
  const session = (isDirect && isOpen && progress.tip === base && lanes[0]?.terminal) || '';
  useCommand('revise', () => changeView({ dialog: 'revise' }), isPlan);
  useCommand('editPlan', () => changeView({ dialog: 'edit' }), isPlan && progress.plan !== null);
  useCommand('pause', () => api.pause({ run }), !isDirect && isOpen && status !== 'paused');
  useCommand('resume', () => api.resume({ run }), status === 'paused' || status === 'stopped' || status === 'failed');
  useCommand('stop', () => changeView({ dialog: 'stop' }), isOpen);
  useCommand('finish', () => api.endTerminal({ terminal: session }).then(followRun), session !== '');
  useCommand('exportReport', () => exportReport(run));
  useCommand(
    'copyBranch',
    () => desktop.copyText(branch).then(() => notify(`Copied \`${branch}\``)),
    progress.kind !== 'lab',
  );
}

async function exportReport(run: string): Promise<void> {
  const folder = await desktop.chooseFolder('Choose a folder for report.md and report.json');
  if (!folder) return;
  const { markdown, json } = await api.exportReport({ run, folder });
  notify(`Wrote \`${markdown}\` and \`${json}\``);
}
