// The recorded events that the insights are made of, a page at a time.
import { type SQL, sql } from 'drizzle-orm';
import type { Store } from './open.ts';

const PAGE_SIZE = 1000;

export type RecordedEvent = { type: string; at: number } & Record<string, unknown>;

/** Each has a `position` to page by. None holds a prompt, a command's output or an issue's text. */
const SOURCES: Record<string, SQL> = {
  run: sql`SELECT rowid AS position, created_at AS at, id AS run, kind, title, status, autonomy FROM runs`,
  gate: sql`SELECT position, at, run, gate, name, task, outcome, seconds FROM gate_events`,
  job: sql`SELECT * FROM job_events`,
  dossier: sql`
    SELECT rowid AS position, opened_at AS at, run, body ->> 'gate' AS gate, body ->> 'title' AS title, status,
      body ->> 'recommended' AS recommended, answer ->> 'option' AS chosen, (closed_at - opened_at) / 1000.0 AS seconds
    FROM dossiers`,
  decision: sql`
    SELECT rowid AS position, body ->> 'at' AS at, run, body ->> 'gate' AS gate, body ->> 'subject' AS subject,
      body ->> 'option' AS option, body ->> 'by' AS "by", body ->> 'why' AS why
    FROM decisions`,
  usage: sql`SELECT rowid AS position, at, run, lane, agent, input, cached, output, cost_usd FROM usage`,
};

/** No statement stays open between two pages, so runs can go on meanwhile. */
export function* eventPages(store: Store, since: number): Generator<RecordedEvent[]> {
  for (const [type, source] of Object.entries(SOURCES)) {
    for (let after: number | undefined = 0; after !== undefined;) {
      // The plus keeps SQLite on the order of the rows, away from any index of times.
      const rows: { position: number; at: number }[] = store.all(
        sql`SELECT * FROM (${source}) WHERE position > ${after} AND +at >= ${since} ORDER BY position LIMIT ${PAGE_SIZE}`,
      );
      yield rows.map(({ position: _position, ...fields }) => ({ type, ...fields }));
      after = rows[PAGE_SIZE - 1]?.position;
    }
  }
}
