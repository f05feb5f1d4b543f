// A cycle's pull request on GitHub.
import { rerunFailedJobs } from '../../forge/github/checks.ts';
import { connectGitHub, gitToken, readViewer } from '../../forge/github/connect.ts';
import { type Pull, readPull } from '../../forge/github/pulls.ts';
import { listComments, postComment, readThreads, replyToThread, resolveThread } from '../../forge/github/reviews.ts';
import { pushBranch } from '../../git/push.ts';
import { isAncestor } from '../../git/refs.ts';
import { hasFault } from '../../git/remote-error.ts';
import { listLeaks } from '../../runs/publish/leaks.ts';
import { projectMask } from '../../runs/report/secrets.ts';
import type { Step } from '../../runs/step.ts';
import { findLatestPullRun } from '../../store/pulls.ts';
import type { PullInput } from '../cycle.ts';
import { withMarker } from '../markers.ts';
import type { PullForge } from '../pull-forge.ts';
import type { Sight } from '../sight.ts';
import { fetchBranches, fetchHead, headRemote, pullRef } from './branches.ts';
import { gatherFailures, readAttempt, readVerdict } from './checks.ts';
import { type Asked, createReviewers, listChangeRequests, listOpenThreads, markersIn } from './reviews.ts';
import { mergeOf, readParent } from './stack.ts';

const NOTHING = { isPending: false, passed: [], reported: [], failures: [], requests: [], parent: null };

export async function connectToPull({ project, run }: Step): Promise<PullForge> {
  const { root } = project.paths;
  const { number, branch } = run.input as PullInput;
  const github = await connectGitHub(project);
  const viewer = await readViewer(github);
  const reviewers = createReviewers(github, number, viewer, run.settings.pulls);
  const read = (): Promise<Pull> => readPull(github, number);
  const isTended = (other: number): boolean => findLatestPullRun(project.store, other)?.status === 'running';
  const listAsked = async (head: string): Promise<Asked[]> => [
    ...(await listChangeRequests(reviewers, head)),
    ...(await listOpenThreads(reviewers)),
  ];

  return {
    look: async () => {
      const pull = await read();
      if (pull.state !== 'open') return { ...describePull(pull), ...NOTHING };
      return {
        ...describePull(pull),
        ...(await readVerdict(github, pull.head.sha)),
        requests: (await listAsked(pull.head.sha)).map(({ request }) => request),
        parent: await readParent(github, pull, isTended),
      };
    },

    isOpen: async () => (await read()).state === 'open',

    gather: async (failures, requests) => {
      const head = (await read()).head.sha;
      const asked = requests.length > 0 ? await listAsked(head) : [];
      const words = new Map(asked.map((each) => [each.request.id, each.words]));
      return {
        failures: await gatherFailures(github, head, failures),
        requests: requests.map(({ id }) => words.get(id) ?? { id, where: '(withdrawn)', comments: [] }),
      };
    },

    fetch: async (parentTips) => {
      const pull = await read();
      const formerBases: string[] = [];
      for (const [parentNumber, tips] of Map.groupBy(parentTips, (tip) => tip.number)) {
        const parent = await readPull(github, parentNumber);
        // The commits of a parent that was given up are this pull request's own.
        const isBelow = parent.state === 'merged' || parent.head.branch === pull.base.branch;
        if (isBelow) formerBases.push(...tips.map(({ head }) => head));
      }
      return { ...(await fetchBranches(root, github, pull)), formerBases };
    },

    listLeaks: (commit, head) =>
      listLeaks(root, {
        commit,
        known: [head, pullRef(number, 'base')],
        copied: run.settings.copy,
        token: gitToken(github),
      }),

    push: async (commit, lease) => {
      const { outcome } = await pushBranch(root, headRemote(github, await read()), { branch, commit, lease });
      return outcome !== 'moved';
    },

    branchHas: async (commit) => {
      try {
        return await isAncestor(root, commit, await fetchHead(root, github, await read()));
      } catch (error) {
        if (hasFault(error, 'not_found')) return false;
        throw error;
      }
    },

    readAttempt: (commit, workflowRun) => readAttempt(github, commit, workflowRun),
    rerun: (workflowRun) => rerunFailedJobs(github, workflowRun),

    hasSaid: async ({ marker, thread }) => {
      const comments = thread
        ? (await readThreads(github, number)).threads.find(({ id }) => id === thread)?.comments
        : await listComments(github, number);
      // A thread that has been deleted needs no reply.
      return !comments || markersIn(comments, viewer).includes(marker);
    },

    say: async ({ marker, body, thread }) => {
      const mask = await projectMask(root, run.settings.copy);
      const text = withMarker(mask(body), marker);
      await (thread ? replyToThread(github, thread, text) : postComment(github, number, text));
    },

    readThread: async (thread) =>
      (await listOpenThreads(reviewers)).find(({ request }) => request.id === thread)?.request,
    resolve: (thread) => resolveThread(github, thread),
  };
}

function describePull(pull: Pull): Omit<Sight, keyof typeof NOTHING> {
  const { state, isDraft, head, base, mergedBy } = pull;
  return {
    state,
    mergedBy: mergedBy?.login ?? null,
    isDraft,
    head: head.sha,
    baseBranch: base.branch,
    merge: mergeOf(pull),
  };
}
