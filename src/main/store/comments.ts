import { and, eq, inArray, sql } from 'drizzle-orm';
import type { LineComment } from '#shared/review';
import type { Store } from './open.ts';
import { comments } from './schema.ts';

export function insertComment(store: Store, run: string, body: LineComment): void {
  store.insert(comments).values({ id: body.id, run, body }).run();
}

/** Oldest first. */
export function listComments(store: Store, run: string): LineComment[] {
  const rows = store
    .select()
    .from(comments)
    .where(eq(comments.run, run))
    .orderBy(sql`rowid`)
    .all();
  return rows.map(({ body }) => body);
}

export function deleteComments(store: Store, run: string, ids: string[]): void {
  store
    .delete(comments)
    .where(and(eq(comments.run, run), inArray(comments.id, ids)))
    .run();
}
