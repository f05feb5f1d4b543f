import { create } from 'zustand';
import type { Checkout, SettingsView } from '#shared/api';
import { api } from '../../app/connection.ts';
import { type Loaded, settle } from '../../ui/async.ts';

interface ProjectState {
  checkout: Loaded<Checkout>;
  settings: Loaded<SettingsView>;
}

export const useProject = create<ProjectState>(() => ({ checkout: {}, settings: {} }));

export function refreshProject(): void {
  void settle(api.refreshDrift({}));
  void settle(api.checkout()).then((checkout) => useProject.setState({ checkout }));
  void settle(api.settings()).then((settings) => useProject.setState({ settings }));
}

/** Mirrors the result of a change to the settings. A refusal may mean that they changed elsewhere. */
export async function changeSettings(change: Promise<SettingsView>): Promise<void> {
  try {
    useProject.setState({ settings: { value: await change } });
  } catch (error) {
    refreshProject();
    throw error;
  }
}
