// A change to how runs behave, for a time. None reaches the floor, a denial, a scope or trust.
import { z } from 'zod';
import { assignmentSchema, autonomySchema, describeAssignment, ROLES } from './config.ts';
import { oneOf, text } from './lenient.ts';

export const MAX_OVERRIDE_DAYS = 30;

/** `plan`, `lab` and `pull` are kinds of run. */
export const SCOPE_MODES = ['plan', 'lab', 'pull', 'sweep', 'probe'] as const;

export const scopeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('all') }),
  z.object({ type: z.literal('mode'), mode: oneOf(SCOPE_MODES) }),
  z.object({ type: z.literal('run'), run: text }),
]);
export type Scope = z.output<typeof scopeSchema>;

export const changeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pause') }),
  z.object({ kind: z.literal('soft-gates') }),
  z.object({ kind: z.literal('autonomy'), level: autonomySchema }),
  z.object({ kind: z.literal('agent'), role: oneOf(ROLES), assignment: assignmentSchema }),
]);
export type Change = z.output<typeof changeSchema>;
export type OverrideKind = Change['kind'];

export const DEFAULT_SECONDS: Record<OverrideKind, number> = {
  pause: 24 * 3600,
  'soft-gates': 2 * 3600,
  autonomy: 24 * 3600,
  agent: 24 * 3600,
};

export interface Override {
  id: string;
  change: Change;
  scope: Scope;
  /** The request that it came from, if one did. */
  utterance: string;
  who: string;
  createdAt: number;
  expiresAt: number;
  liftedAt: number | null;
}

const MODE_NAMES: Record<(typeof SCOPE_MODES)[number], string> = {
  plan: 'plan runs',
  lab: 'labs',
  pull: 'babysitting',
  sweep: 'sweeps',
  probe: 'probes',
};

function describeScope(scope: Scope): string {
  if (scope.type === 'all') return 'every run';
  return scope.type === 'run' ? `run ${scope.run}` : MODE_NAMES[scope.mode];
}

export function describeOverride({ change, scope }: Pick<Override, 'change' | 'scope'>): string {
  const where = describeScope(scope);
  switch (change.kind) {
    case 'pause':
      return `Pause ${where}`;
    case 'soft-gates':
      return `Failed checks only warn in ${where}`;
    case 'autonomy':
      return `Autonomy is ${change.level} in ${where}`;
    case 'agent':
      return `The ${change.role} is ${describeAssignment(change.assignment)} in ${where}`;
  }
}

/** In local time. */
export function describeExpiry({ expiresAt }: Pick<Override, 'expiresAt'>): string {
  const format = { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
  return `until ${new Date(expiresAt).toLocaleString('en', format)}`;
}

export function toOverrideJson(override: Override): object {
  const { id, change, scope, utterance, who, createdAt, expiresAt, liftedAt } = override;
  const time = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());
  const times = { created_at: time(createdAt), expires_at: time(expiresAt), lifted_at: time(liftedAt) };
  return { id, ...change, scope, utterance, who, ...times };
}
