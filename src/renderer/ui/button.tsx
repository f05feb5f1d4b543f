import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const TONES = {
  plain: 'border bg-raised hover:border-dim',
  primary: 'border border-accent bg-accent text-page outline-offset-2 hover:opacity-90',
  danger: 'border border-red bg-red text-page outline-offset-2 hover:opacity-90',
};

export type Tone = keyof typeof TONES;

export function Button({
  tone = 'plain',
  className = '',
  ...rest
}: ComponentProps<'button'> & { tone?: Tone }): ReactNode {
  const shape = 'shrink-0 rounded-md px-3 py-1.25 font-medium disabled:opacity-50';
  return <button type="button" className={`${shape} ${TONES[tone]} ${className}`} {...rest} />;
}

export function IconButton({
  label,
  icon: Icon,
  ...rest
}: ComponentProps<'button'> & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="grid size-6 shrink-0 place-items-center rounded-md text-dim hover:bg-raised hover:text-text"
      {...rest}
    >
      <Icon aria-hidden size={14} />
    </button>
  );
}
