// A command that has passed on a tree, in a lane that no agent has touched, is not run on that tree again.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { glob, lstat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Check } from '#shared/config';
import { duration } from '#shared/text';
import { gitLine } from '../../git/run.ts';
import { withStagedChanges } from '../../guard/commit-hook.ts';
import type { Lane } from '../../lanes/lane.ts';
import {
  findPassedCheck,
  forgetPassedCheck,
  forgetPassedChecksBefore,
  type PassedCheck,
  savePassedCheck,
} from '../../store/passed-checks.ts';
import type { CheckRequest, CheckResult } from '../actions.ts';
import { readPlainBytes } from '../effects/outbox.ts';
import type { Step } from '../step.ts';
import type { GateCheck } from './types.ts';

// What no key can hold, such as an upgraded compiler, is picked up after this long.
const KEPT_MS = 24 * 3_600_000;
const MAX_COPIED_FILES = 200;
const MAX_COPIED_BYTES = 1024 * 1024;

export interface CheckCache {
  find: () => CheckResult | null;
  record: (result: CheckResult) => void;
}

/** Null where the result may depend on more than the key can hold. The lane must be set up. */
export async function openCache(step: Step, lane: Lane, check: CheckRequest): Promise<CheckCache | null> {
  const { project, run } = step;
  const { sequence } = check;
  if (!sequence || !lane.engineOnly || run.settings.services) return null;
  const surroundings = await describeSurroundings(step, lane, check.commit);
  if (surroundings === null) return null;

  const keys = keysOf(sequence.checks, surroundings, run);
  const own = keys[sequence.index];
  if (!own || own.each.cache === false) return null;
  const lookUp = (each: Check, key: string): PassedCheck | undefined => {
    const passed = each.cache === false ? undefined : findPassedCheck(project.store, key);
    const isFresh = passed && Date.now() - passed.at < KEPT_MS;
    return isFresh && existsSync(project.terminals.files(passed.terminal).log) ? passed : undefined;
  };
  return {
    // A check that has to run may need what this one builds, so it is skipped only if all after it are too.
    find: () => {
      if (sequence.isFollowed) return null;
      const found: PassedCheck[] = [];
      for (const { each, key } of keys.slice(sequence.index)) {
        const passed = lookUp(each, key);
        if (!passed) return null;
        found.push(passed);
      }
      const [first, ...reusable] = found;
      return first ? { ...cachedResult(first), reusable } : null;
    },
    record: ({ outcome, remark, terminal }) => {
      const { key } = own;
      forgetPassedChecksBefore(project.store, Date.now() - KEPT_MS);
      if (outcome !== 'passed' || remark) forgetPassedCheck(project.store, key);
      else savePassedCheck(project.store, { key, run: run.id, terminal, at: Date.now() });
    },
  };
}

/** A check may test what the project's checks before it have built, so they are part of its key. */
export function keysOf(checks: GateCheck[], surroundings: string, run: Step['run']): { each: Check; key: string }[] {
  let before = surroundings;
  return checks.map((each) => {
    const { cwd, timeout = run.settings.timeouts.check } = each;
    const key = hash(JSON.stringify([before, withStagedChanges(each.run, run.base), cwd, timeout]));
    if (!each.task) before = key;
    return { each, key };
  });
}

export function cachedResult({ run, terminal, at }: PassedCheck): CheckResult {
  const detail = `Cached: it passed on this same tree ${duration((Date.now() - at) / 1000)} earlier, in run ${run}`;
  return { outcome: 'passed', detail, failures: [], output: '', terminal, seconds: 0, cached: true };
}

async function describeSurroundings({ run }: Step, lane: Lane, commit: string): Promise<string | null> {
  const { setup, copy, sandbox } = run.settings;
  const copied = await hashCopies(lane, copy);
  if (copied === null) return null;
  const tree = await gitLine(lane.path, ['rev-parse', `${commit}^{tree}`]);
  const variables = ['PATH', ...sandbox.grants.env].map((name) => process.env[name]);
  return hash(JSON.stringify([tree, setup, copied, sandbox.enabled, sandbox.grants, variables]));
}

/** Of the lane's own copies, since the checkout's may have changed after they were made. Null when they are too many. */
async function hashCopies(lane: Lane, patterns: string[]): Promise<string[] | null> {
  const hashes: string[] = [];
  for await (const path of glob(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**/{*,.*}`]),
    { cwd: lane.path },
  )) {
    const file = join(lane.path, path);
    if ((await lstat(file)).isDirectory()) continue;
    const bytes = await readPlainBytes(file, MAX_COPIED_BYTES);
    if (!bytes || hashes.push(`${path} ${hash(bytes)}`) > MAX_COPIED_FILES) return null;
  }
  return hashes.toSorted();
}

function hash(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}
