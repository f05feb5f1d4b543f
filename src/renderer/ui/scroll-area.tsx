import type { ComponentProps, ReactNode } from 'react';

/** A region that scrolls by keyboard too. */
export function ScrollArea({
  label,
  className = '',
  ...rest
}: ComponentProps<'section'> & { label: string }): ReactNode {
  // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the arrow keys scroll only what has the focus
  return <section aria-label={label} tabIndex={0} className={`relative overflow-auto ${className}`} {...rest} />;
}
