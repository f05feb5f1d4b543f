// What agents were given besides their prompts. Most turns repeat a text, so each text is stored once.
import { and, desc, eq, sql } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Injected, InjectedPart, InjectionEntry, Moment } from '#shared/knowledge';
import { digest } from '../support/paths.ts';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';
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

const queriesOf = oncePerStore((store) => {
  const value = sql.placeholder;
  return {
    addText: store
      .insert(injectedTexts)
      .values({ hash: value('hash'), text: value('text'), parts: value('parts') })
      .onConflictDoNothing()
      .prepare(),
    add: store
      .insert(injections)
      .values({
        run: value('run'),
        lane: value('lane'),
        at: value('at'),
        moment: value('moment'),
        via: value('via'),
        characters: value('characters'),
        hash: value('hash'),
      })
      .prepare(),
    latestJob: store
      .select({ about: steps.about })
      .from(steps)
      .where(and(eq(steps.run, value('run')), eq(steps.type, 'job'), sql`${steps.about} ->> 'lane' = ${value('lane')}`))
      .orderBy(desc(sql`rowid`))
      .limit(1)
      .prepare(),
  };
});

export function recordInjection(
  store: Store,
  entry: Pick<InjectionEntry, 'lane' | 'moment' | 'via'> & { run: string },
  injected: Injected,
): void {
  const { addText, add } = queriesOf(store);
  const hash = digest(JSON.stringify(injected));
  store.transaction(() => {
    addText.run({ hash, ...injected });
    add.run({ ...entry, hash, at: Date.now(), characters: injected.text.length });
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
  return queriesOf(store).latestJob.get({ run, lane })?.about;
}
