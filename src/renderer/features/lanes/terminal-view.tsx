import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Problem } from '../../ui/states.tsx';
import { openScreen, type Screen } from './screen.ts';

interface Props {
  terminal: string;
  /** A check keeps its own size, because test runners cut the names of tests to fit. */
  isCheck: boolean;
  takesFocus: boolean;
}

export default function TerminalView({ terminal, isCheck, takesFocus }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const screen = useRef<Screen>(null);
  const [problem, setProblem] = useState<string | null>(null);

  useEffect(() => {
    if (!element.current) return undefined;
    screen.current = openScreen(element.current, { terminal, resizes: !isCheck, onProblem: setProblem });
    return screen.current.close;
  }, [terminal, isCheck]);

  useEffect(() => {
    if (takesFocus) screen.current?.focus();
  }, [takesFocus]);

  return (
    <div className="flex min-w-0 flex-1 flex-col text-text">
      <Problem message={problem} />
      <div ref={element} data-terminal={terminal} className="min-h-0 flex-1 overflow-hidden" />
    </div>
  );
}
