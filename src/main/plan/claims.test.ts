import { expect, test } from 'vitest';
import { deriveWaves } from './derive-waves.ts';
import { planOf, task } from './testing/simulator.ts';

const wavesOf = (one: object, other: object) => deriveWaves(planOf(task('a', one), task('b', other)).tasks).length;

test.each([
  ['db:schema', 'DB : Schema', 2],
  ['db', 'db:users', 2],
  ['db:*', 'db:users:email', 2],
  ['generated:{api,docs}', 'generated/api', 2],
  ['*', 'external:stripe.com', 2],
  ['external:stripe.com', 'external:stripe.com:webhooks', 2],
  ['db:user', 'db:users', 1],
  ['db:users', 'auth:users', 1],
])('the resources %s and %s take %i Waves', (one, other, waves) => {
  expect(wavesOf({ resources: one }, { resources: [other] })).toBe(waves);
});

test.each([
  [{ scope: ['web/package.json'] }, { scope: ['./packages/api/Package.json'] }, 2],
  [{ scope: ['crates/a/{Cargo.toml,build.rs}'] }, { scope: ['Cargo.lock'] }, 2],
  [{ scope: ['package.json'] }, { resources: ['package-lock'] }, 2],
  [{ scope: ['yarn.lock'] }, { resources: ['lockfile'] }, 2],
  [{ scope: ['web/package.json', 'web/yarn.lock'] }, { scope: ['api/package.json'] }, 1],
  [{ scope: ['web/package.json'] }, { scope: ['api/pyproject.toml'] }, 1],
  [{ scope: ['one/go.mod'] }, { scope: ['two/go.mod'] }, 1],
  [{ scope: ['web/**'] }, { scope: ['api/package.json'] }, 1],
  [{ scope: ['db/**'] }, { resources: ['db:schema'] }, 1],
])('%j and %j take %i Waves', (one, other, waves) => {
  expect(wavesOf(one, other)).toBe(waves);
});

test.each(['db:schema, env', '!db', '..', '{a,b}'.repeat(9)])('refuses the resource %s', (name) => {
  expect(() => planOf(task('a', { resources: [name] }))).toThrow(`Task "a": the resource "${name}" is not one`);
});
