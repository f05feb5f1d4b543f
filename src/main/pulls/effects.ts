// The effects of a babysit run. Each write looks first at whether it has happened, so any of them can be repeated.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { hasFault, RemoteError } from '../git/remote-error.ts';
import type { RequestOf, ResultOf } from '../runs/actions.ts';
import type { Effects } from '../runs/effects/index.ts';
import { Blocked, type Step } from '../runs/step.ts';
import { countFixes, findLatestPullRun, releaseFix, reserveFix } from '../store/pulls.ts';
import type { PullActions, Pushed } from './actions.ts';
import type { PullInput } from './cycle.ts';
import type { PullForge } from './pull-forge.ts';
import { withKnownMerge } from './sight.ts';

const MAX_BACKOFF_MS = 10 * 60_000;

export interface Surroundings {
  connect: (step: Step) => Promise<PullForge>;
  wait?: (milliseconds: number, signal: AbortSignal) => Promise<void>;
  now?: () => number;
}

/** One step's way to its pull request. */
interface Link extends Required<Surroundings> {
  step: Step;
  /** Repeats `act` through outages and rate limits. Any other fault blocks the step. */
  persist: <Value>(act: (forge: PullForge) => Promise<Value>) => Promise<Value>;
}

export function createEffects(surroundings: Surroundings): Effects<keyof PullActions> {
  const link = (step: Step): Link => openLink(step, surroundings);
  return {
    watchPull: (step, request) => watchPull(link(step), request),
    fetchPull: (step, { parentTips }) => link(step).persist((forge) => forge.fetch(parentTips)),
    gatherFaults: (step, { failures, requests }) => link(step).persist((forge) => forge.gather(failures, requests)),
    pushPull: (step, request) => pushPull(link(step), request),

    rerunWorkflow: (step, { commit, workflowRun }) =>
      link(step).persist(async (forge) => {
        const attempt = await forge.readAttempt(commit, workflowRun);
        return attempt === 'first' ? isPermitted(forge.rerun(workflowRun)) : attempt === 'running';
      }),

    say: (step, saying) =>
      link(step).persist(async (forge) => {
        if (!(await forge.hasSaid(saying))) await forge.say(saying);
        return null;
      }),

    resolveThread: (step, { thread }) =>
      link(step).persist(async (forge) => {
        const open = await forge.readThread(thread);
        return !open || (!open.awaits && isPermitted(forge.resolve(thread)));
      }),
  };
}

/** A refusal leaves the matter to the user, and the cycle goes on. A contributor from a fork may rerun nothing. */
async function isPermitted(write: Promise<void>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (hasFault(error, 'forbidden')) return false;
    throw error;
  }
}

async function watchPull(link: Link, request: RequestOf<'watchPull'>): Promise<ResultOf<'watchPull'>> {
  const { step, persist, wait, now } = link;
  const { known, atOnce, patience = Infinity } = request;
  for (;;) {
    const sight = withKnownMerge(await persist((forge) => forge.look()), known);
    const at = now();
    if (atOnce || !isDeepStrictEqual(sight, known)) return { sight, isOverdue: false, at };
    if (at - step.row.startedAt >= patience * 1000) return { sight, isOverdue: true, at };
    step.standBy(patience === Infinity ? 'resting' : 'watching', null);
    await wait(step.run.settings.pulls.poll * 1000, step.signal);
  }
}

/** The cap is held here, whatever the run's logic asks for. */
async function pushPull({ step, persist, now }: Link, request: RequestOf<'pushPull'>): Promise<Pushed> {
  const { store } = step.project;
  const { commit, expected, cycle, isFix } = request;
  const fix = { run: step.run.id, cycle, sha: commit };
  const leaks = await persist((forge) => forge.listLeaks(commit, expected));
  if (leaks.length > 0) return { outcome: 'secret', leaks, fixes: countFixes(store, fix), at: now() };
  const outcome = await persist(async (forge) => {
    const isOpen = await forge.isOpen();
    const place = isFix ? reserveFix(store, fix, step.run.settings.pulls.fixes) : null;
    if (place === 'capped') return 'capped';
    if ((isOpen && (await forge.push(commit, expected))) || (await forge.branchHas(commit))) return 'pushed';
    // An earlier attempt may have landed and then been pushed over. Nothing can tell, so its fix stays spent.
    if (place === 'new') releaseFix(store, fix);
    return isOpen ? 'moved' : 'closed';
  });
  return { outcome, fixes: countFixes(store, fix), at: now() };
}

function openLink(step: Step, { connect, wait = pause, now = Date.now }: Surroundings): Link {
  requireLatestCycle(step);
  let forge: PullForge | undefined;
  const persist: Link['persist'] = async (act) => {
    for (let failures = 0; ; failures++) {
      try {
        forge ??= await connect(step);
        const value = await act(forge);
        if (failures > 0) step.standBy('working', null);
        return value;
      } catch (error) {
        if (!(error instanceof RemoteError)) throw error;
        if (!error.retryable) throw toBlocked(step, error);
        step.standBy('working', describeOutage(error));
        const backoff = Math.min(step.run.settings.pulls.poll * 1000 * 2 ** failures, MAX_BACKOFF_MS);
        await wait(Math.max(backoff, (error.retryAt ?? 0) - now()), step.signal);
      }
    }
  };
  return { step, persist, connect, wait, now };
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return sleep(milliseconds, undefined, { signal });
}

/** A stopped run can be resumed after another has been started. */
function requireLatestCycle({ project, run }: Step): void {
  const { number } = run.input as PullInput;
  const latest = findLatestPullRun(project.store, number)?.id;
  if (latest === run.id) return;
  throw new Blocked({
    title: `Run ${latest} has taken over #${number}`,
    unblock: `A pull request has one cycle at a time. Stop this run, and use \`espalier babysit ${number}\`.`,
  });
}

function describeOutage({ fault, retryAt }: RemoteError): string {
  if (retryAt) return `GitHub’s rate limit is used up. Waiting until ${new Date(retryAt).toLocaleTimeString()}`;
  return `GitHub ${fault === 'server' ? 'is failing' : 'cannot be reached'}. Espalier keeps trying`;
}

function toBlocked({ run }: Step, { fault, message }: RemoteError): Blocked {
  const { number } = run.input as PullInput;
  const titles: Partial<Record<RemoteError['fault'], string>> = {
    off: 'There is no way to reach GitHub',
    unauthorized: 'GitHub does not accept your sign-in',
    not_found: `GitHub cannot find #${number}, or a part of it`,
  };
  const [cause = message, ...details] = message.split('\n');
  const title = titles[fault] ?? `GitHub declined a request for #${number}`;
  return new Blocked({ title, unblock: `${cause} Then try again.`, output: details.join('\n') || undefined });
}
