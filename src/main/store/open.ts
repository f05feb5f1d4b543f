import Database from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { UserError } from '#shared/errors';
import { MIGRATIONS } from './migrations.ts';

export type Store = BetterSQLite3Database & { $client: Database.Database };

export function openStore(path: string): Store {
  const database = new Database(path);
  try {
    migrate(database);
  } catch (error) {
    database.close();
    throw error;
  }
  database.pragma('journal_mode = WAL');
  // With WAL this survives any crash of the app; a power cut can lose the last steps, which are then run again.
  database.pragma('synchronous = NORMAL');
  return drizzle({ client: database, casing: 'snake_case' });
}

function migrate(database: Database.Database): void {
  const version = Number(database.pragma('user_version', { simple: true }));
  if (version > MIGRATIONS.length) {
    throw new UserError('failed', `${database.name} was written by a newer Espalier. Update Espalier to open it.`);
  }
  if (version === MIGRATIONS.length) return;
  database.transaction(() => {
    for (const migration of MIGRATIONS.slice(version)) database.exec(migration);
    database.pragma(`user_version = ${MIGRATIONS.length}`);
  })();
}
