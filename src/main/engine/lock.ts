import Database, { SqliteError } from 'better-sqlite3';

/**
 * Takes the project's engine lock and returns its release, or null when another engine has it.
 * An open SQLite transaction is a lock that dies with its process, however that ends.
 */
export function takeLock(path: string): (() => void) | null {
  const database = new Database(path, { timeout: 0 });
  try {
    database.exec('BEGIN EXCLUSIVE');
    return () => database.close();
  } catch (error) {
    database.close();
    if (error instanceof SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
}
