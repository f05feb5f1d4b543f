import type { ReactNode } from 'react';

/** A page that is one column of text and fields. */
export function Page({ title, lead, children }: { title: string; lead: string; children?: ReactNode }): ReactNode {
  return (
    <main className="relative min-w-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-2xl flex-col gap-5 px-6 pt-[4vh] pb-8">
        <div>
          <h1 className="text-lg font-semibold">{title}</h1>
          <p className="text-dim">{lead}</p>
        </div>
        {children}
      </div>
    </main>
  );
}
