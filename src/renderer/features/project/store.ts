import { create } from 'zustand';
import type { Checkout, SettingsView } from '#shared/api';
import type { TeamView } from '#shared/team';
import { api } from '../../app/connection.ts';
import { type Loaded, settle } from '../../ui/async.ts';

interface ProjectState {
  checkout: Loaded<Checkout>;
  settings: Loaded<SettingsView>;
  /** Apart from the settings, because it waits for the login shell. */
  team: Loaded<TeamView>;
}

export const useProject = create<ProjectState>(() => ({ checkout: {}, settings: {}, team: {} }));

export function refreshProject(): void {
  void settle(api.refreshDrift({}));
  void settle(api.checkout()).then((checkout) => useProject.setState({ checkout }));
  void settle(api.settings()).then((settings) => useProject.setState({ settings }));
  void lookForAgents();
}

export async function lookForAgents(options: { again?: boolean } = {}): Promise<void> {
  useProject.setState({ team: await settle(api.team(options)) });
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
