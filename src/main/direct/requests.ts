// Changes to a direct run: one turn of an agent, then the project's checks. The user judges the result, as before.
import type { Check } from '#shared/config';
import { workSchema } from '#shared/job-results';
import { shortSha } from '#shared/text';
import type { Job } from '../runs/actions.ts';
import { describeRequests, subjectOf } from '../runs/change-requests.ts';
import { GATE_LANE, runChecksAt } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import type { RunState } from '../runs/kind.ts';
import { perform } from '../runs/perform.ts';
import { renderPrompt } from '../runs/prompts.ts';
import { workAndCommit } from '../runs/worker.ts';
import { DIRECT_LANE as lane, type DirectRequest } from './context.ts';

export interface Checked {
  commit: string;
  verified: string[];
  notVerified: string[];
  failure: string | null;
}

export function answerRequest(flow: Flow, run: RunState['run'], tip: string, request: DirectRequest): Checked {
  const commit = makeChanges(flow, run, tip, request);
  const { checks } = run.settings;
  if (checks.length > 0) perform(flow, 'lane', { ...GATE_LANE, at: commit });
  const ran = runChecksAt(flow, { lane: GATE_LANE.name, gate: 'Changes', commit }, checks, {});
  const passed = ran.filter(({ result }) => result.outcome === 'passed').map(({ check }) => check.name);
  const failed = ran.find(({ result }) => result.outcome === 'failed');
  const { verified, notVerified } = claims(checks, commit, passed);
  return {
    commit,
    failure: failed
      ? `The check ${failed.check.name} ${failed.result.detail}. The changes are kept: git show ${shortSha(commit)}`
      : null,
    verified,
    notVerified: [...notVerified, ...(commit === tip ? ['The agent changed no file for your last request'] : [])],
  };
}

export function afterUpdate({ settings }: RunState['run'], commit: string): Checked {
  const passed = settings.checks.map(({ name }) => name);
  return { commit, failure: null, ...claims(settings.checks, commit, passed) };
}

function claims(checks: Check[], commit: string, passed: string[]): Pick<Checked, 'verified' | 'notVerified'> {
  return {
    verified: passed.length > 0 ? [`These checks pass on ${shortSha(commit)}: ${passed.join(', ')}`] : [],
    notVerified: [
      'You drove this run, so no reviewer has read it',
      ...(checks.length === 0 ? ['The project has no checks set'] : []),
    ],
  };
}

function makeChanges(flow: Flow, run: RunState['run'], tip: string, request: DirectRequest): string {
  perform(flow, 'lane', { name: lane, title: run.title, at: tip });
  const prompt = (): string =>
    renderPrompt('direct-changes', { title: run.title, changes: describeRequests([request]) });
  const job: Job = { lane, role: 'worker', job: 'implement', assignment: request.agent, prompt, schema: workSchema };
  return workAndCommit(flow, job, { run: run.id, subject: subjectOf([request]) }).commit ?? tip;
}
