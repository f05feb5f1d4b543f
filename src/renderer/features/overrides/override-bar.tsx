import { type ReactNode, useEffect } from 'react';
import { describeExpiry, describeOverride } from '#shared/override';
import { api } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { Badge } from '../../ui/text.tsx';
import { mirrorOverrides, useOverrides } from './store.ts';

/** On every page, for as long as any override is active. */
export function OverrideBar(): ReactNode {
  const active = useOverrides((state) => state.active);
  useEffect(() => attempt(mirrorOverrides), []);
  if (active.length === 0) return null;
  return (
    <section aria-label="Overrides" className="max-h-24 shrink-0 overflow-y-auto border-b bg-raised px-3.5 py-1">
      {active.map((override) => (
        <p key={override.id} className="flex items-center gap-2 py-0.5">
          <Badge tone="accent">Override</Badge>
          <span className="truncate" title={override.utterance}>
            {describeOverride(override)}
          </span>
          <span className="shrink-0 text-dim">{describeExpiry(override)}</span>
          <button
            type="button"
            className="link shrink-0"
            aria-label={`Lift: ${describeOverride(override)}`}
            onClick={() => attempt(() => api.liftOverrides({ ids: [override.id] }))}
          >
            Lift
          </button>
        </p>
      ))}
    </section>
  );
}
