import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getTableConfig, sqliteTable } from 'drizzle-orm/sqlite-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MIGRATIONS } from './migrations.ts';
import { openStore } from './open.ts';

// A table is declared beside its queries, and not exported.
vi.mock('drizzle-orm/sqlite-core', { spy: true });
import.meta.glob(['./*.ts', '!./*.test.ts'], { eager: true });

function newDatabase() {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-store-'));
  const database = openStore(join(folder, 'test.db')).$client;
  onTestFinished(() => {
    database.close();
    rmSync(folder, { recursive: true });
  });
  return database;
}

test('a new database uses WAL, and the migrations make the columns that the schema declares', () => {
  const database = newDatabase();
  const declared = vi
    .mocked(sqliteTable)
    .mock.results.map(({ value }) => getTableConfig(value))
    .flatMap(({ name: table, columns }) =>
      columns.map((column) => {
        const name = column.name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
        return `${table} ${name} ${column.getSQLType()} ${Number(column.notNull)}`;
      }),
    );
  const made = database.prepare(`
    SELECT concat_ws(' ', tables.name, columns.name, lower(columns.type), columns."notnull")
    FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'`);

  expect(database.pragma('journal_mode', { simple: true })).toBe('wal');
  expect(new Set(made.pluck().all())).toEqual(new Set(declared));
});

test('a database from a newer version is refused', () => {
  const database = newDatabase();
  database.pragma(`user_version = ${MIGRATIONS.length + 1}`);

  expect(() => openStore(database.name)).toThrow('newer Espalier');
});
