// What agents were given besides their prompts. Most turns repeat a text, so each text is stored once.
import { and, desc, eq, sql } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Injected, InjectedPart, InjectionEntry, Moment } from '#shared/knowledge';
import { digest } from '../support/paths.ts';
import type { Store } from './open.ts';
import { type StepAbout, steps } from './schema.ts';

const MAX_LISTED = 1000;

const injections = sqliteTable('injections', {
  id: integer().primaryKey(),
  run: text().notNull(),
  /** The lane's name. */
  lane: text().notNull(),
  at: integer().notNull(),
  moment: text().$type<Moment>().notNull(),
  via: text().$type<InjectionEntry['via']>().notNull(),
  characters: integer().notNull(),
  hash: text().notNull(),
});

const injectedTexts = sqliteTable('injected_texts', {
  hash: text().primaryKey(),
  text: text().notNull(),
  parts: text({ mode: 'json' }).$type<InjectedPart[]>().notNull(),
});

export function recordInjection(
  store: Store,
  entry: Pick<InjectionEntry, 'lane' | 'moment' | 'via'> & { run: string },
  injected: Injected,
): void {
  const hash = digest(JSON.stringify(injected));
  store.transaction(() => {
    store
      .insert(injectedTexts)
      .values({ hash, ...injected })
      .onConflictDoNothing()
      .run();
    store
      .insert(injections)
      .values({ ...entry, hash, at: Date.now(), characters: injected.text.length })
      .run();
  });
}

export function hasInjections(store: Store, run: string): boolean {
  return store.select({ id: injections.id }).from(injections).where(eq(injections.run, run)).get() !== undefined;
}

/** The latest ones, oldest first. */
export function listInjections(store: Store, run: string, onlyLane?: string): InjectionEntry[] {
  const { id, lane, at, moment, via, characters } = injections;
  return store
    .select({ id, lane, at, moment, via, characters })
    .from(injections)
    .where(and(eq(injections.run, run), onlyLane === undefined ? undefined : eq(lane, onlyLane)))
    .orderBy(desc(id))
    .limit(MAX_LISTED)
    .all()
    .toReversed();
}

export function findInjected(store: Store, run: string, id: number): Injected | undefined {
  return store
    .select({ text: injectedTexts.text, parts: injectedTexts.parts })
    .from(injections)
    .innerJoin(injectedTexts, eq(injections.hash, injectedTexts.hash))
    .where(and(eq(injections.run, run), eq(injections.id, id)))
    .get();
}

/** It still describes the conversation when it has ended and the user types in it. */
export function findLatestJob(store: Store, run: string, lane: string): StepAbout | undefined {
  return store
    .select({ about: steps.about })
    .from(steps)
    .where(and(eq(steps.run, run), eq(steps.type, 'job'), sql`${steps.about} ->> 'lane' = ${lane}`))
    .orderBy(desc(sql`rowid`))
    .limit(1)
    .get()?.about;
}
