import { type ReactNode, useSyncExternalStore } from 'react';

const MINUTE_MS = 60_000;

function everyMinute(onTick: () => void): () => void {
  const timer = setInterval(onTick, MINUTE_MS);
  return () => clearInterval(timer);
}

/** "now", "5m", "3h" or "2d" */
export function Age({ since }: { since: number }): ReactNode {
  const minutes = useSyncExternalStore(everyMinute, () => Math.floor((Date.now() - since) / MINUTE_MS));
  return (
    <time title={new Date(since).toLocaleString()} className="shrink-0 text-xs text-dim">
      {describeMinutes(minutes)}
    </time>
  );
}

function describeMinutes(minutes: number): string {
  if (minutes < 1) return 'now';
  if (minutes < 60) return `${minutes}m`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}
