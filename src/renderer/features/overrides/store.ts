import { create } from 'zustand';
import type { Override } from '#shared/override';
import { api, events } from '../../app/connection.ts';

export const useOverrides = create<{ active: Override[] }>(() => ({ active: [] }));

export async function mirrorOverrides(): Promise<void> {
  events.overridesChanged = (active) => useOverrides.setState({ active });
  useOverrides.setState({ active: await api.overrides() });
}
