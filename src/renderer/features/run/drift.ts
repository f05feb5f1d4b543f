import { useEffect } from 'react';
import { describeDrift } from '#shared/drift';
import type { RunSummary } from '#shared/run';
import { useCommand } from '../../app/commands.ts';
import { api } from '../../app/connection.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { followRun } from './store.ts';

/** Keeps the shown run's drift fresh, and offers what can be done about it. */
export function useDrift({ id: run, kind, status, base, drift }: RunSummary): void {
  // The base moves outside the app, so it is looked at again whenever the user comes back.
  useEffect(() => {
    const refresh = (): void => attempt(() => api.refreshDrift({ run }));
    refresh();
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, [run, status, base]);

  const isOpen = drift !== null && !drift.isMerged;
  const hasWork =
    (kind === 'plan' || kind === 'direct') && (status === 'done' || status === 'partial') && drift?.tip !== base;
  useCommand('fetchBase', () => fetchBase(run), isOpen);
  useCommand('updateRun', () => api.updateRun({ run }).then(followRun), isOpen && hasWork && drift.behind > 0);
}

async function fetchBase(run: string): Promise<void> {
  await api.refreshDrift({ run, fetch: true });
  const { drift } = (await api.getRun({ run })).run;
  if (drift) notify(`Fetched: ${describeDrift(drift)}`);
}
