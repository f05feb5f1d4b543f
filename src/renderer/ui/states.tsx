import type { ReactNode } from 'react';
import { Prose } from './text.tsx';

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="m-auto max-w-md p-6 text-center text-dim">{children}</p>;
}

export function Loading({ what }: { what: string }): ReactNode {
  return <Empty>Loading {what}…</Empty>;
}

/** Nothing without a `message`. The children are what the user can do about it. */
export function Problem({ message, children }: { message?: string | null; children?: ReactNode }): ReactNode {
  if (!message) return null;
  return (
    <div role="alert" className="flex flex-col items-start gap-2 rounded-lg border border-red/60 bg-red/5 px-3 py-2">
      <Prose text={message} />
      {children}
    </div>
  );
}
