import { create } from 'zustand';
import type { WorkName } from '#shared/review';
import { api, desktop } from '../../app/connection.ts';
import { notify } from '../../app/notices.tsx';
import { showStarted, useRuns } from '../runs/store.ts';

export type ReviewDialog =
  | { kind: 'changes'; work: WorkName }
  | { kind: 'try'; work: WorkName; proposed: string }
  | { kind: 'shell'; terminal: string; path: string }
  | { kind: 'discard' };

export const useReviewDialog = create<{ dialog: ReviewDialog | null }>(() => ({ dialog: null }));

useRuns.subscribe(({ page }, before) => page !== before.page && closeReviewDialog());

export function showReviewDialog(dialog: ReviewDialog): void {
  useReviewDialog.setState({ dialog });
}

export function closeReviewDialog(): void {
  useReviewDialog.setState({ dialog: null });
}

export async function tryIt(work: WorkName): Promise<void> {
  const { command, proposed } = await api.tryCommand();
  if (command) showStarted(await api.tryRun(work));
  else showReviewDialog({ kind: 'try', work, proposed: proposed ?? '' });
}

export async function openShell(work: WorkName): Promise<void> {
  const { run, path, terminal } = await api.openShell(work);
  if (terminal) showReviewDialog({ kind: 'shell', terminal, path });
  else showStarted(run);
}

export async function openInEditor(work: WorkName, file?: string): Promise<void> {
  const { run, isVisit } = await desktop.openInEditor(work, file);
  notify(
    isVisit
      ? `Opened in a lane of its own. Finish “${run.title}” to keep your edits on a branch.`
      : 'Opened in its lane.',
  );
}

export async function copyCheckout(work: WorkName): Promise<void> {
  const command = await api.checkoutCommand(work);
  await desktop.copyText(command);
  notify(`Copied \`${command}\``);
}
