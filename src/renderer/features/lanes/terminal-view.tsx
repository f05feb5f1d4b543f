import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useLoaded } from '../../ui/async.ts';
import { Problem } from '../../ui/states.tsx';
import type { Screen } from './screen.ts';

interface Props {
  terminal: string;
  /** A check keeps its own size, because test runners cut the names of tests to fit. */
  isCheck: boolean;
  /** It takes the focus whenever this changes to anything but `tile`. */
  showing: 'tile' | 'enlarged' | 'alone';
  /** The terminal opens afresh when this changes. */
  onOutput?: () => void;
}

// Not through `lazy`, because React holds a suspended view back for 300 ms.
const loadXterm = (): Promise<typeof import('./screen.ts')> => import('./screen.ts');

export function TerminalView({ terminal, isCheck, showing, onOutput }: Props): ReactNode {
  const { value: xterm, problem: loadProblem } = useLoaded(loadXterm);
  const element = useRef<HTMLDivElement>(null);
  const screen = useRef<Screen>(null);
  const [problem, setProblem] = useState<string | null>(null);

  useEffect(() => {
    if (!xterm || !element.current) return undefined;
    screen.current = xterm.openScreen(element.current, {
      terminal,
      resizes: !isCheck,
      onProblem: setProblem,
      onOutput,
    });
    return screen.current.close;
  }, [xterm, terminal, isCheck, onOutput]);

  useEffect(() => {
    if (xterm && showing !== 'tile') screen.current?.focus();
  }, [xterm, showing]);

  return (
    <div className="flex min-w-0 flex-1 flex-col text-text">
      <Problem message={problem ?? loadProblem} />
      <div ref={element} data-terminal={terminal} className="min-h-0 flex-1 overflow-hidden" />
    </div>
  );
}
