import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { deriveWaves } from './derive-waves.ts';
import { overlaps, scopeMatcher, scopeProblem, shapeOf } from '../runs/scope.ts';
import { planOf, task } from './testing/simulator.ts';

const overlap = (one: string[], other: string[]) => overlaps(shapeOf(one), shapeOf(other));
const pathsOf = (names: string[]) =>
  fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }).map((segments) => segments.join('/'));
const NAMES = ['a', 'b', 'ab', 'a.ts', '[ab]', '(a)', '[...a]'];
const globs = pathsOf([
  ...NAMES,
  '*',
  '**',
  '?',
  'a*',
  '*b',
  '*.ts',
  '**.ts',
  'a**',
  '{a,b}',
  '{a,b/*}',
  '[a-z]',
  '[!a]',
]);

test.each([
  ['src', 'src/a/b.ts', 'src2/a.ts'],
  ['./src/', 'src/.env', 'a/src/b'],
  [String.raw`src\a.ts`, 'src/a.ts', 'src/aXts'],
  ['src/*.ts', 'src/a.ts', 'src/a/b.ts'],
  ['**/*.{ts,tsx}', 'a.tsx', 'a.js'],
  ['Shop.Tests', 'Shop.Tests/Cart.cs', 'Shop/Cart.cs'],
  ['*.[ch]', 'a.h', 'a.o'],
  ['app/(shop)/**', 'app/(shop)/page.tsx', 'app/shop/page.tsx'],
  ['app/[id]/*.tsx', 'app/[id]/page.tsx', 'app/id/page.tsx'],
  ['app/[user-id]/**', 'app/[user-id]/page.tsx', 'app/u/page.tsx'],
  ['app/[...slug]/**', 'app/[...slug]/page.tsx', 'app/s/page.tsx'],
  ['app/[[...slug]]', 'app/[[...slug]]/page.tsx', 'app/slug/page.tsx'],
  ['routes/[[lang]]/+*.ts', 'routes/[[lang]]/+page.ts', 'routes/[[lang]]/page.ts'],
  ['app/@modal/(.)photo/$id.*', 'app/@modal/(.)photo/$id.tsx', 'app/@modal/photo/$id.tsx'],
])('%s holds %s and not %s', (glob, inside, outside) => {
  expect(scopeProblem(glob)).toBeNull();
  expect([inside, outside].map(scopeMatcher([glob]))).toEqual([true, false]);
});

test.each([
  ['../a', 'outside'],
  ['{src,/etc}/a', 'outside'],
  [String.raw`C:\a`, 'outside'],
  ['./.git/config', '.git'],
  ['!docs', 'exclusion'],
  ['a.ts, b.ts', 'several paths'],
  ['*a*a*a*a*a*b', 'stars'],
  ['**/a/'.repeat(7), 'stars'],
  ['{a,b}{1..999999}', 'range'],
  ['{a,b,c,d,e,f,{g,h}}'.repeat(4), 'alternatives'],
])('refuses %s', (glob, problem) => {
  expect(scopeProblem(glob)).toContain(problem);
});

test('two scopes that hold the same path overlap', async () => {
  let shared = 0;
  await fc.assert(
    fc.property(fc.array(globs, { minLength: 30, maxLength: 30 }), pathsOf(NAMES), (all, path) => {
      const holders = all.filter((glob) => scopeMatcher([glob])(path));
      if (holders.length > 1) shared++;
      for (const one of holders)
        for (const other of holders) expect(overlap([one], [other]), `${one} ${other}`).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(shared).toBeGreaterThan(100);
});

test.each([
  ['src/*.ts', 'src/*.css'],
  ['src/a/**', 'src/ab/**'],
  ['*.md', 'docs/*.md'],
])('%s and %s do not overlap', (one, other) => {
  expect(overlap([one], [other])).toBe(false);
});

test('each task is in the earliest Wave that its dependencies and scope allow', async () => {
  const drafts = fc.array(fc.record({ scope: fc.array(globs, { minLength: 1, maxLength: 2 }), after: fc.nat(12) }), {
    minLength: 1,
  });
  await fc.assert(
    fc.property(drafts, (entries) => {
      const { tasks } = planOf(
        ...entries.map(({ scope, after }, index) =>
          task(`t${index}`, { scope, after: after > index && after < entries.length ? [`t${after}`] : [] }),
        ),
      );
      const waves = deriveWaves(tasks);
      expect(waves.flat()).toHaveLength(tasks.length);
      for (const each of tasks) {
        const earliest = waves.findLastIndex((wave) => wave.some(({ id }) => each.after.includes(id))) + 1;
        const isFree = (wave: typeof tasks) =>
          wave.every((other) => other === each || !overlap(each.scope, other.scope));
        expect(waves.slice(earliest).find(isFree)).toContain(each);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
