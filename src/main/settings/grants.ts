// The grants that the user gave in dossiers. They add to those of the config file.
import { addGrants, type Grants, NO_GRANTS } from '#shared/guard';
import type { Store } from '../store/open.ts';
import { getPreference, setPreference } from '../store/preferences.ts';

export function savedGrants(store: Store): Grants {
  const saved = getPreference(store, 'grants');
  return saved === undefined ? NO_GRANTS : JSON.parse(saved);
}

export function saveGrant(store: Store, grant: Partial<Grants>): void {
  setPreference(store, 'grants', JSON.stringify(addGrants(savedGrants(store), grant)));
}

export function revokeGrants(store: Store): void {
  setPreference(store, 'grants', JSON.stringify(NO_GRANTS));
}
