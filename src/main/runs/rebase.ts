// A rebase for any kind of run. The engine replays the commits, a worker resolves each conflict, and the checks run again.
import { z } from 'zod';
import { type Assignment, describeAssignment } from '#shared/config';
import { workSchema } from '#shared/job-results';
import type { Tolerated } from '#shared/progress';
import { shortSha, someOf } from '#shared/text';
import type { Conflict, Range } from '../git/rebase.ts';
import { GATE_LANE, type GateCheck, type Ran, runChecksAt } from './checks.ts';
import type { RebaseResult } from './effects/rebase.ts';
import type { Flow } from './flow.ts';
import { parseResult, perform } from './perform.ts';
import { renderPrompt } from './prompts.ts';
import { workAndCommit } from './worker.ts';

const MAX_TURNS_PER_CONFLICT = 3;

const resolutionSchema = workSchema.extend({ kept: z.array(z.string()).nullish() });

export interface Gate {
  name: string;
  checks: GateCheck[];
  tolerated?: Tolerated;
}

export interface Rebase extends Range {
  run: string;
  lane: { name: string; title: string };
  worker: Assignment;
  gate: Gate;
  onActivity: (activity: string) => void;
}

export type Rebased =
  | {
      ok: true;
      /** The tip itself, and no check was run, when it already had `onto`. No ref but a saved one has moved. */
      commit: string;
      /** The files whose conflicts the worker resolved. */
      resolved: string[];
      /** The check that fails on `commit`, if one does. */
      failure: Ran | undefined;
    }
  | { ok: false; why: string };

export function rebase(flow: Flow, request: Rebase): Rebased {
  const { lane, tip, onto, formerBases, gate, onActivity } = request;
  const resolved = new Set<string>();
  onActivity('Rebasing');
  perform(flow, 'lane', { ...lane, at: onto });
  let result = perform(flow, 'rebase', { lane: lane.name, tip, onto, formerBases });
  while (result.outcome === 'conflict') {
    for (const path of result.conflict.paths) resolved.add(path);
    result = resolve(flow, request, result.conflict);
  }

  if (result.outcome === 'unresolved') {
    const why = `${request.worker.agent} did not resolve the conflict in ${someOf(result.paths, 3)} in ${MAX_TURNS_PER_CONFLICT} turns`;
    return { ok: false, why };
  }
  if (result.outcome === 'merge-with-changes') {
    return { ok: false, why: `The merge ${shortSha(result.commit)} has changes of its own, which a rebase would lose` };
  }
  const { commit } = result;
  onActivity('Checking the rebased commits');
  return {
    ok: true,
    commit,
    resolved: [...resolved],
    failure: commit === tip ? undefined : passGate(flow, gate, commit),
  };
}

/** Runs a gate's checks on a commit in the gate lane, and returns the one that fails. */
export function passGate(flow: Flow, { name, checks, tolerated = {} }: Gate, commit: string): Ran | undefined {
  if (checks.length > 0) perform(flow, 'lane', { ...GATE_LANE, at: commit });
  const ran = runChecksAt(flow, { lane: GATE_LANE.name, gate: name, commit }, checks, tolerated);
  return ran.find(({ result }) => result.outcome === 'failed');
}

function resolve(flow: Flow, request: Rebase, conflict: Conflict): RebaseResult {
  const { run, tip, onto, formerBases, worker: assignment } = request;
  const lane = request.lane.name;
  const site = { run, subject: 'Resolve a conflict', allowedEdits: new Set<string>() };
  let result: RebaseResult = { outcome: 'unresolved', paths: conflict.paths };
  const kept = new Set<string>();
  request.onActivity(`Resolving a conflict in ${someOf(conflict.paths, 3)}`);

  for (let turn = 1; turn <= MAX_TURNS_PER_CONFLICT && result.outcome === 'unresolved'; turn++) {
    const { paths } = result;
    const prompt = (): string =>
      renderPrompt(
        'resolve-conflict',
        { commit: conflict.commit, head: conflict.head },
        { subject: conflict.subject, paths: paths.join('\n'), output: conflict.output },
      );
    const job = { lane, role: 'worker', job: 'repair', assignment, prompt, schema: resolutionSchema } as const;
    const { commit, files, output, by } = workAndCommit(flow, { ...job, fresh: turn === 1 }, site);
    // A deleted or binary file has no markers, so only the worker's word shows that leaving it was a choice.
    for (const path of parseKept(output)) kept.add(path);
    const changed = new Set(files.map(({ path }) => path));
    const untouched = conflict.paths.filter((path) => !changed.has(path) && !kept.has(path));
    const resolution = { conflict, commit: commit ?? conflict.marked, agent: describeAssignment(by) };
    result =
      untouched.length > 0
        ? { outcome: 'unresolved', paths: untouched }
        : perform(flow, 'rebase', { lane, tip, onto, formerBases, resolution });
  }
  return result;
}

function parseKept(output: string | null): string[] {
  const json = parseResult(output);
  return (json.ok && resolutionSchema.safeParse(json.value).data?.kept) || [];
}
