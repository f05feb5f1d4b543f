export const SIZES = ['quick', 'standard', 'large', 'continuous', 'full-spec'] as const;
export type Size = (typeof SIZES)[number];

export const LANGUAGES = ['en', 'ja', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/**
 * `harvest` only files what it finds, and `patrol` looks at the running product. `direct` and `inline` skip
 * ceremony for one request, and never policy.
 */
export const STANCES = ['harvest', 'patrol', 'direct', 'inline'] as const;
export type Stance = (typeof STANCES)[number];

export const MODES = ['normal', 'lab', 'babysit', 'status', 'continue', 'override', 'probe', 'sweep'] as const;
export type Mode = (typeof MODES)[number];

export interface Route {
  /** With `ask`, the likeliest. */
  mode: Mode;
  stance?: Stance;
  /** Whether it is ambiguous enough to earn a question. */
  ask: boolean;
}

/** "normal, direct, quick". Only work that is planned has a size. */
export function describeRoute({ mode, stance, size }: Route & { size: Size }): string {
  return [mode, stance, mode === 'normal' && size].filter(Boolean).join(', ');
}
