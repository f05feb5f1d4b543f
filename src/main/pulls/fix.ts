// One fix, for every failing check and every review comment that waits.
import { describeAssignment } from '#shared/config';
import type { Evidence } from '#shared/dossier';
import { count, headline, shortSha, someOf } from '#shared/text';
import type { Flow } from '../runs/flow.ts';
import { parseWorkResult, perform } from '../runs/perform.ts';
import { fixBrief } from './briefs.ts';
import { maxFixes, type PullRun, type Round, setBack } from './cycle.ts';
import { answerRequests } from './replies.ts';
import type { Failure, ReviewRequest } from './sight.ts';
import { failedGate, type Fix, makeFix, push, releaseLanes } from './work.ts';

const MAX_REQUESTS_PER_FIX = 30;
const MAX_SUMMARY_LENGTH = 300;

export function fix(flow: Flow, run: PullRun, failures: Failure[], waiting: ReviewRequest[]): Round {
  const { cycle, input } = run;
  const requests = waiting.slice(0, MAX_REQUESTS_PER_FIX);
  const subject = subjectOf(failures, requests);
  run.activity = subject;
  const gathered = perform(flow, 'gatherFaults', { failures, requests });
  const made = makeFix(flow, run, { at: cycle.head, base: cycle.forkPoint }, subject, () => fixBrief(run, gathered));
  const heard = [...cycle.heard, ...requests.flatMap(({ awaits }) => awaits ?? [])];
  const tried = [...failures.map(({ name }) => `fix ${name}`), ...requests.map(({ id }) => `answer ${id}`)];
  const who = describeAssignment(made.by);
  releaseLanes(flow);

  if (made.commit === null || made.failure) {
    const replies = made.failure ? [] : answerRequests(flow, run, requests, made);
    const did = made.failure ? 'made a fix that failed the local checks, and was not pushed' : 'changed nothing';
    return {
      changes: { ...setBack(cycle, tried, describeSetback(who, made)), heard },
      events: [{ who, did }, ...replies],
    };
  }

  const pushed = push(flow, run, made.commit, true);
  if (pushed.setback) {
    const did = 'made a fix that holds a secret, and was not pushed';
    return { changes: { ...setBack(cycle, tried, pushed.setback), heard }, events: [{ who, did }] };
  }
  if (!pushed.isPushed) return pushed;
  const did = `made fix ${pushed.changes.fixes}/${maxFixes(run)}, pushed as ${shortSha(made.commit)}: ${subject}`;
  return {
    changes: { ...pushed.changes, heard },
    events: [{ who, did, url: `${input.url}/commits/${made.commit}` }, ...answerRequests(flow, run, requests, made)],
  };
}

function subjectOf(failures: Failure[], requests: ReviewRequest[]): string {
  const checks = someOf(
    failures.map(({ name }) => headline(name, 30)),
    2,
  );
  const comments = count(requests.length, 'review comment');
  if (failures.length === 0) return `Address ${comments}`;
  return `Fix the ${failures.length > 1 ? 'checks' : 'check'} ${checks}${requests.length > 0 ? `, and ${comments}` : ''}`;
}

function describeSetback(who: string, { commit, failure, output, terminal }: Fix): Evidence {
  if (commit && failure) return failedGate('the fix', commit, failure);
  const summary = headline(parseWorkResult(output)?.summary ?? '', MAX_SUMMARY_LENGTH);
  return { text: `${who} changed nothing${summary && `: ${summary}`}`, passed: false, terminal };
}
