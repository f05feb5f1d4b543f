// The result of an action that has no place of its own to show one.
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { errorMessage } from '#shared/errors';
import { IconButton } from '../ui/button.tsx';
import { Prose } from '../ui/text.tsx';

const SHOWN_MS = 6000;

const useNotice = create<{ notice: { text: string; failed: boolean } | null }>(() => ({ notice: null }));

export function notify(text: string): void {
  const notice = { text, failed: false };
  useNotice.setState({ notice });
  setTimeout(() => useNotice.getState().notice === notice && dismiss(), SHOWN_MS);
}

/** Carries an action out. A failure stays on screen until it is dismissed. */
export function attempt(action: () => unknown): void {
  Promise.try(action).catch((error: unknown) => {
    useNotice.setState({ notice: { text: errorMessage(error), failed: true } });
  });
}

function dismiss(): void {
  useNotice.setState({ notice: null });
}

export function Notices(): ReactNode {
  const { notice } = useNotice();
  return (
    <output className="fixed bottom-10 left-1/2 z-50 w-max max-w-xl -translate-x-1/2">
      {notice && (
        <span className={`card flex items-start gap-3 py-2 pr-2 pl-3 shadow-lg ${notice.failed ? 'border-red' : ''}`}>
          <span className="py-0.5">
            <Prose text={notice.text} />
          </span>
          <IconButton label="Dismiss" icon={X} onClick={dismiss} />
        </span>
      )}
    </output>
  );
}
