import { useCallback, useEffect, useState } from 'react';
import type { UsageView } from '#shared/spend';
import { api } from '../../app/connection.ts';
import { type Loaded, useLoaded } from '../../ui/async.ts';
import { useRuns } from '../runs/store.ts';

// A busy run changes many times a second.
const MS_BETWEEN_READS = 2000;

/** The project's usage, read again while runs change, and when the user comes back, perhaps on another day. */
export function useUsage(days: number): Loaded<UsageView> {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    let timer: number | undefined;
    const readSoon = (): void => {
      timer ??= window.setTimeout(() => {
        timer = undefined;
        setVersion((last) => last + 1);
      }, MS_BETWEEN_READS);
    };
    const unsubscribe = useRuns.subscribe(({ runs }, before) => runs !== before.runs && readSoon());
    window.addEventListener('focus', readSoon);
    return () => {
      unsubscribe();
      window.removeEventListener('focus', readSoon);
      window.clearTimeout(timer);
    };
  }, []);
  return useLoaded(
    useCallback(() => api.usage({ days }), [days]),
    version,
  );
}
