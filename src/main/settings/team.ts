// The roles that the user chose in the window, and what is known of the CLIs' logins.
import type { Config } from '#shared/config';
import type { Store } from '../store/open.ts';
import { getPreference, setPreference } from '../store/preferences.ts';

type SavedTeam = Pick<Config, 'roles' | 'degraded_adviser_passes'>;

export function savedTeam(store: Store): SavedTeam {
  return JSON.parse(getPreference(store, 'team') ?? '{}');
}

export function saveTeam(store: Store, team: SavedTeam): void {
  setPreference(store, 'team', JSON.stringify(team));
}

export function signedOutAgents(store: Store): string[] {
  return JSON.parse(getPreference(store, 'signed-out') ?? '[]');
}

export function noteLogin(store: Store, agent: string, isSignedIn: boolean): void {
  const others = signedOutAgents(store).filter((name) => name !== agent);
  setPreference(store, 'signed-out', JSON.stringify(isSignedIn ? others : [...others, agent]));
}
