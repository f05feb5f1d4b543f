import { useEffect, useRef, useState } from 'react';
import { errorMessage } from '#shared/errors';

/** Neither is set while it first loads. */
export interface Loaded<Value> {
  value?: Value;
  problem?: string;
}

export function settle<Value>(loading: Promise<Value>): Promise<Loaded<Value>> {
  return loading.then(
    (value) => ({ value }),
    (error: unknown) => ({ problem: errorMessage(error) }),
  );
}

/** Loads again when `load` or `version` changes, and shows the last result meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, version?: unknown): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    let isCurrent = true;
    void settle(load()).then((result) => isCurrent && setLoaded(result));
    return () => {
      isCurrent = false;
    };
  }, [load, version]);
  return loaded;
}

export interface Action {
  /** Does nothing while an earlier one is under way. */
  start: (action: () => Promise<unknown>) => void;
  isPending: boolean;
  problem?: string;
}

/** For a form that shows its own progress and failure. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'start'>>({ isPending: false });
  const isUnderWay = useRef(false);
  const start = (action: () => Promise<unknown>): void => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setState({ isPending: true });
    void settle(action()).then(({ problem }) => {
      isUnderWay.current = false;
      setState({ isPending: false, problem });
    });
  };
  return { ...state, start };
}
