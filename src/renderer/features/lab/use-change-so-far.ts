import { useCallback, useEffect, useRef, useState } from 'react';
import type { ApiOutputs } from '#shared/api';
import { api } from '../../app/connection.ts';
import { settle } from '../../ui/async.ts';

const MS_AFTER_OUTPUT = 2000;

export type ChangeSoFar = ApiOutputs['changeSoFar'];

/** Read again soon after the lane's terminal prints, so that a quiet lane starts no git process. */
export function useChangeSoFar(run: string, hypothesis: string): [change: ChangeSoFar, onOutput: () => void] {
  const [change, setChange] = useState<ChangeSoFar>(null);
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  const onOutput = useCallback(() => {
    const read = async (): Promise<void> => {
      // It fails when the lane is removed meanwhile, and then there is nothing to show.
      const { value = null } = await settle(api.changeSoFar({ run, hypothesis }));
      timer.current = undefined;
      setChange(value);
    };
    timer.current ??= window.setTimeout(() => void read(), MS_AFTER_OUTPUT);
  }, [run, hypothesis]);
  return [change, onOutput];
}
