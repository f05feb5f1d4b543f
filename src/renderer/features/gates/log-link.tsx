import type { ReactNode } from 'react';
import { changeView } from '../run/store.ts';

export function LogLink({
  terminal,
  title,
  text = 'log',
}: {
  terminal?: string | null;
  title: string;
  text?: string;
}): ReactNode {
  if (!terminal) return null;
  return (
    <button
      type="button"
      aria-label={`Log of ${title}`}
      className="link shrink-0"
      onClick={() => changeView({ log: { terminal, title } })}
    >
      {text}
    </button>
  );
}
