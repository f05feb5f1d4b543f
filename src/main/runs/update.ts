// Update: a finished run's work is rebased onto its moved base. Its branch follows only if the gate passes again.
import type { Assignment } from '#shared/config';
import { workSchema } from '#shared/job-results';
import type { Progress } from '#shared/progress';
import { count, shortSha } from '#shared/text';
import type { Ran } from './checks.ts';
import type { Flow } from './flow.ts';
import { perform } from './perform.ts';
import { renderPrompt } from './prompts.ts';
import { type Gate, passGate, rebase } from './rebase.ts';
import { MAX_REPAIRS, workAndCommit } from './worker.ts';

const LANE = { name: 'update', title: 'Update' };

export interface UpdateRequest {
  /** The run's base when this was asked for, and the one that it is to have. */
  from: string;
  onto: string;
  name: string;
  worker: Assignment;
}

export interface UpdateSite {
  run: string;
  tip: string;
  gate: Omit<Gate, 'name'>;
  onActivity: (activity: string) => void;
}

export interface Updated {
  /** Null when the run stays as it was. */
  commit: string | null;
  /** Why it does, or why its branch could not follow. */
  problem: string | null;
}

export function update(flow: Flow, request: UpdateRequest, site: UpdateSite): Updated {
  const result = rebaseAndRepair(flow, request, site);
  perform(flow, 'release', { lanes: [LANE.name] });
  if ('why' in result) return { commit: null, problem: `It was not updated onto ${request.name}. ${result.why}` };
  return { ...result, ...perform(flow, 'advance', { commit: result.commit, base: request.onto }) };
}

/** The run ends as it did before, since its work is as good as it was. */
export function sayNotUpdated(progress: Pick<Progress, 'headline' | 'outcome'>, problem: string): void {
  progress.headline = 'Not updated: its branch is as it was';
  progress.outcome?.leftForYou.unshift(problem);
}

function rebaseAndRepair(flow: Flow, request: UpdateRequest, site: UpdateSite): { commit: string } | { why: string } {
  const { from, onto, name, worker } = request;
  const { run, tip, onActivity } = site;
  const gate = { ...site.gate, name: 'Update' };
  const rebased = rebase(flow, { run, lane: LANE, worker, gate, tip, onto, formerBases: [from], onActivity });
  if (!rebased.ok) return { why: `${rebased.why}.` };

  let { commit, failure } = rebased;
  for (let repairs = 0; failure; repairs++) {
    const { check, result } = failure;
    const kept = `The rebased work is kept: git show ${shortSha(commit)}`;
    // A verify command needs the run's work, so it says nothing of the base.
    if (
      !check.task &&
      passGate(flow, { ...gate, name: 'New base', checks: gate.checks.filter(({ task }) => !task) }, onto)
    ) {
      return { why: `The checks fail on ${name} itself. ${kept}` };
    }
    if (repairs === MAX_REPAIRS) {
      return { why: `\`${check.run}\` still ${result.detail} after ${count(repairs, 'repair')}. ${kept}` };
    }
    onActivity(`Repairing after the rebase, ${repairs + 1} of ${MAX_REPAIRS}`);
    commit = repair(flow, request, run, commit, failure);
    failure = passGate(flow, gate, commit);
  }
  return { commit };
}

function repair(
  flow: Flow,
  { from, onto, name, worker }: UpdateRequest,
  run: string,
  at: string,
  failure: Ran,
): string {
  perform(flow, 'lane', { ...LANE, at });
  const { check, result } = failure;
  const prompt = (): string =>
    renderPrompt('repair-update', { from, onto }, { failure: `${check.run} ${result.detail}\n\n${result.output}` });
  const job = {
    lane: LANE.name,
    role: 'worker',
    job: 'repair',
    assignment: worker,
    prompt,
    schema: workSchema,
  } as const;
  return workAndCommit(flow, job, { run, subject: `Fit the work to ${name}` }).commit ?? at;
}
