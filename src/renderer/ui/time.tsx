import { type ReactNode, useSyncExternalStore } from 'react';
import { duration } from '#shared/text';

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

function everySecond(onTick: () => void): () => void {
  const timer = setInterval(onTick, 1000);
  return () => clearInterval(timer);
}

/** `seconds`, and the time that has passed `since`, if that is set. */
export function Elapsed({ seconds, since }: { seconds: number; since: number | null }): ReactNode {
  return since === null ? duration(seconds) : <Ticking from={since - seconds * 1000} />;
}

function Ticking({ from }: { from: number }): ReactNode {
  return duration(useSyncExternalStore(everySecond, () => Math.floor((Date.now() - from) / 1000)));
}

function describeMinutes(minutes: number): string {
  if (minutes < 1) return 'now';
  if (minutes < 60) return `${minutes}m`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}
