import { eq } from 'drizzle-orm';
import type { Store } from './open.ts';
import { preferences } from './schema.ts';

type Name = 'saved-config' | 'trusted-commands' | 'grants' | 'sandbox-proved' | 'team' | 'signed-out';

export function getPreference(store: Store, name: Name): string | undefined {
  return store.select().from(preferences).where(eq(preferences.name, name)).get()?.value;
}

export function setPreference(store: Store, name: Name, value: string): void {
  store
    .insert(preferences)
    .values({ name, value })
    .onConflictDoUpdate({ target: preferences.name, set: { value } })
    .run();
}
