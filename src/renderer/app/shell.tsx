import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import type { ProjectRef } from '#shared/desktop';
import { openLabFile, showLabForm } from '../features/lab/draft.ts';
import { OverrideBar } from '../features/overrides/override-bar.tsx';
import { SandboxPage } from '../features/project/sandbox-page.tsx';
import { SandboxStatus } from '../features/project/sandbox-status.tsx';
import { SettingsPage } from '../features/project/settings-page.tsx';
import { refreshProject, useProject } from '../features/project/store.ts';
import { RequestPage } from '../features/request/request-page.tsx';
import { RunPage } from '../features/run/run-page.tsx';
import { RunList } from '../features/runs/run-list.tsx';
import { showPage, useRuns } from '../features/runs/store.ts';
import { Boundary } from '../ui/boundary.tsx';
import { Badge } from '../ui/text.tsx';
import { Shortcut } from './command-button.tsx';
import { runCommand, useCommand } from './commands.ts';

const MemoryPage = lazy(async () => ({ default: (await import('../features/knowledge/memory-page.tsx')).MemoryPage }));
const IssuesPage = lazy(() => import('../features/forge/issues-page.tsx'));
const BoardPage = lazy(() => import('../features/pulls/board-page.tsx'));
const AgentsPage = lazy(() => import('../features/team/agents-page.tsx'));
const InsightsPage = lazy(() => import('../features/insights/insights-page.tsx'));
const UsagePage = lazy(() => import('../features/usage/usage-page.tsx'));

export function Shell({ project }: { project: ProjectRef }): ReactNode {
  const page = useRuns((state) => state.page);
  useCommand('newRequest', () => showPage({ kind: 'request' }));
  useCommand('newLab', showLabForm);
  useCommand('openLabFile', openLabFile);
  useCommand('memory', () => showPage({ kind: 'memory' }));
  useCommand('issues', () => showPage({ kind: 'issues' }));
  useCommand('pulls', () => showPage({ kind: 'pulls' }));
  useCommand('agents', () => showPage({ kind: 'agents' }));
  useCommand('usage', () => showPage({ kind: 'usage' }));
  useCommand('insights', () => showPage({ kind: 'insights' }));
  useCommand('settings', () => showPage({ kind: 'settings' }));

  // The checkout and the config file change outside the app, so they are read again whenever the user comes back.
  useEffect(() => {
    refreshProject();
    window.addEventListener('focus', refreshProject);
    return () => window.removeEventListener('focus', refreshProject);
  }, []);

  return (
    <div className="flex h-screen flex-col">
      <TitleBar project={project} />
      <OverrideBar />
      <div className="flex min-h-0 flex-1">
        <RunList />
        <Boundary key={page.kind === 'run' ? page.run : page.kind}>
          {page.kind === 'request' && <RequestPage />}
          {page.kind === 'settings' && <SettingsPage />}
          {page.kind === 'sandbox' && <SandboxPage />}
          <Suspense>{page.kind === 'memory' && <MemoryPage />}</Suspense>
          <Suspense>{page.kind === 'issues' && <IssuesPage />}</Suspense>
          <Suspense>{page.kind === 'pulls' && <BoardPage />}</Suspense>
          <Suspense>{page.kind === 'agents' && <AgentsPage />}</Suspense>
          <Suspense>{page.kind === 'usage' && <UsagePage />}</Suspense>
          <Suspense>{page.kind === 'insights' && <InsightsPage />}</Suspense>
          {page.kind === 'run' && <RunPage />}
        </Boundary>
      </div>
      <SandboxStatus />
    </div>
  );
}

function TitleBar({ project }: { project: ProjectRef }): ReactNode {
  const branch = useProject(({ checkout }) => checkout.value?.branch);
  return (
    <header className="grid h-10 shrink-0 grid-cols-[1fr_auto_1fr] items-center gap-4 border-b bg-panel px-3.5">
      <p className="truncate text-dim" title={project.root}>
        <span className="mr-3 font-semibold text-text">Espalier</span>
        {[project.name, branch].filter(Boolean).join(' · ')}
      </p>
      <button
        type="button"
        className="flex items-center gap-2.5 rounded-md px-3 py-1 text-dim hover:bg-raised"
        onClick={() => runCommand('palette')}
      >
        Search or run a command <Shortcut command="palette" />
      </button>
      <p className="text-right">{project.isDemo && <Badge tone="accent">Demo · scripted agents, real checks</Badge>}</p>
    </header>
  );
}
