import { and, eq, sql } from 'drizzle-orm';
import type { Store } from './open.ts';
import { type CommandRow, commands } from './schema.ts';

export function recordCommand(store: Store, command: CommandRow): void {
  store.insert(commands).values(command).run();
}

/** Of a run, or of one of its steps. Oldest first. */
export function listCommands(store: Store, run: string, step?: string): CommandRow[] {
  const chosen = and(eq(commands.run, run), step === undefined ? undefined : eq(commands.step, step));
  return store
    .select()
    .from(commands)
    .where(chosen)
    .orderBy(sql`rowid`)
    .all();
}
