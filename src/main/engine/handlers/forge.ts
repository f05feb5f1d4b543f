import type { forgeInputs } from '#shared/api/forge';
import { UserError } from '#shared/errors';
import type { IssueWithComments } from '#shared/forge';
import { type IssueSettings, listIssues, readIssue } from '../../forge/issues.ts';
import { listRemoteNames } from '../../forge/remotes.ts';
import { readSignIn, signIn, signOut } from '../../forge/sign-in.ts';
import { vaultProblem } from '../../forge/vault.ts';
import type { Project } from '../../lanes/lane.ts';
import { issueRequest, issueTitle } from '../../runs/issue-request.ts';
import { isOnSnapshot, listSources, pushRun } from '../../runs/publish/branch.ts';
import { openPull, previewPull } from '../../runs/publish/pull.ts';
import { detail } from '../../runs/views.ts';
import { readConfigFile } from '../../settings/load.ts';
import { findClaimant, findPush, insertClaims, listClaims } from '../../store/forge.ts';
import type { Handlers } from './context.ts';
import { labHandlers } from './labs.ts';
import { planHandlers } from './plans.ts';

export const forgeHandlers: Handlers<keyof typeof forgeInputs> = {
  signInStatus: ({ project }, { tracker }) => readSignIn(project, tracker),
  signIn: ({ project }, { tracker, token, host }) =>
    signIn(project, tracker, token, host).then(() => readSignIn(project, tracker)),
  signOut: ({ project }, { tracker }) => signOut(project, tracker).then(() => readSignIn(project, tracker)),
  keychainProblem: () => vaultProblem(),

  listIssues: async ({ project }, { tracker, ...filter }) => {
    const page = await listIssues(project, tracker, filter, await issueSettings(project));
    return {
      ...page,
      issues: page.issues.map((issue) => ({ ...issue, claimedBy: findClaimant(project.store, issue.id) })),
    };
  },

  issueComments: async ({ project }, { issue }) =>
    (await readIssue(project, issue, await issueSettings(project))).comments,

  startFromIssues: async (context, { issues: typed, kind, note, ...options }) => {
    const { project } = context;
    const settings = await issueSettings(project);
    const read = new Map<string, IssueWithComments>();
    for (const name of typed) {
      const issue = await readIssue(project, name, settings);
      read.set(issue.id, issue);
    }
    const issues = [...read.values()];
    requireFree(project, issues);
    const claim = (run: string): void => {
      // Again, since another start may have got there meanwhile.
      requireFree(project, issues);
      insertClaims(project.store, run, issues);
    };
    const claiming = { ...context, newRun: { title: issueTitle(issues), alongside: claim } };
    const request = issueRequest(kind, issues, note);
    if (kind === 'lab') return labHandlers.startLab(claiming, { lab: { question: request }, ...options });
    return planHandlers.startPlan(claiming, { request, ...options });
  },

  publication: async ({ project, runner }, { run }) => {
    const shown = detail(project, runner, run);
    const branches = listSources(shown).map(({ task, branch }) => {
      const push = findPush(project.store, run, branch);
      if (!push?.pushed) return { task, branch, pushedTo: null, pull: null };
      return { task, branch: push.branch, pushedTo: push.remote, pull: push.pull };
    });
    const remotes = branches.length > 0 ? await listRemoteNames(project) : [];
    return { issues: listClaims(project.store, run), remotes, isOnSnapshot: isOnSnapshot(shown.run), branches };
  },

  pushBranch: ({ project, runner, announce }, request) =>
    pushRun(project, detail(project, runner, request.run), request).finally(() => announce(request.run)),
  previewPull: ({ project, runner }, request) => previewPull(project, detail(project, runner, request.run), request),
  openPull: ({ project, runner, announce }, request) =>
    openPull(project, runner, request).finally(() => announce(request.run)),
};

async function issueSettings({ paths }: Project): Promise<IssueSettings> {
  return (await readConfigFile(paths.root))?.issues ?? { owners: [] };
}

function requireFree({ store }: Project, issues: IssueWithComments[]): void {
  for (const { id, isOpen } of issues) {
    if (!isOpen) throw new UserError('bad_input', `${id} is closed. Reopen it, or describe the work in a request.`);
    const run = findClaimant(store, id);
    if (run)
      throw new UserError('bad_input', `Run ${run} has claimed ${id}. Go on with that run, or discard it first.`);
  }
}
