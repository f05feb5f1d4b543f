import type { ReactNode } from 'react';

const BADGE_TONES = {
  plain: 'text-dim',
  accent: 'border-accent/50 text-accent',
  green: 'border-green/50 text-green',
  amber: 'border-beacon/70 text-amber',
  red: 'border-red/50 text-red',
};

/** Plain text, in which only `backticks` mean anything. */
export function Prose({ text }: { text: string }): ReactNode {
  const parts = text.split(/`([^`\n]+)`/);
  return (
    <span className="whitespace-pre-wrap">
      {parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
    </span>
  );
}

export function Badge({
  tone = 'plain',
  children,
}: {
  tone?: keyof typeof BADGE_TONES;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`shrink-0 rounded-full border px-2 py-px text-[11px] whitespace-nowrap ${BADGE_TONES[tone]}`}>
      {children}
    </span>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="flex flex-col gap-1.5">
      <h2 className="text-xs font-semibold text-dim">{title}</h2>
      {children}
    </section>
  );
}

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="shrink-0 text-xs whitespace-nowrap tabular-nums">
      <span className="text-green">+{added}</span> <span className="text-red">−{removed}</span>
    </span>
  );
}
