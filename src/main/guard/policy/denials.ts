// What no agent may do, whatever the settings: merge, or push.
import { FORGE_VALUED, requestOf } from './requests.ts';
import { afterOptions, type Invocation, operands, valuesOf } from './words.ts';
import { GIT_VALUED } from './wrappers.ts';

const NO_PUSH =
  'Pushing is never allowed. Leave your changes in the lane and end your turn: Espalier commits them to the run’s branch.';
const NO_MERGE =
  'Merging is never allowed: only a person merges. Espalier combines the lanes itself, so leave your changes in yours. ' +
  'To read a file of another branch, use `git show <branch>:<path>`.';
const NO_ALIAS = 'A git alias hides what it runs. Write the git command out in full.';

const GIT_PUSHES = new Set(['push', 'send-pack', 'http-push']);
const GIT_MERGES = new Set(['merge', 'pull']);
const FORGE_MERGES = /^(pr (merge|update-branch)|mr (merge|accept|rebase)|repo sync)$/;
const MERGE_ENDPOINT = /\/(merge|merges|merge-upstream|update-branch)\/?(\?.*)?$/;
const MERGE_MUTATION =
  /\b(mergePullRequest|enablePullRequestAutoMerge|mergeBranch|enqueuePullRequest|updatePullRequestBranch|mergeRequestAccept)\b/;
const PUSH_ENDPOINT = /\/(git\/refs|contents\/|repository\/(commits|branches|files))/;
const PUSH_MUTATION = /\b(createCommitOnBranch|(create|update|delete)Refs?)\b/;

/** Why a command is denied, with what to do instead. Null when it is not. */
export function denialOf(invocation: Invocation): string | null {
  const { program, args } = invocation;
  if (program.startsWith('git-')) return gitDenial([program.slice('git-'.length), ...args]);
  if (program === 'git' || program === 'hub') return gitDenial(args) ?? requestDenial(invocation);
  if (program === 'jj' && operands(args).slice(0, 2).join(' ') === 'git push') return NO_PUSH;
  if (program === 'gh' || program === 'glab') {
    const verbs = operands(args, FORGE_VALUED).slice(0, 2).join(' ');
    if (FORGE_MERGES.test(verbs) && !asksForHelp(args.slice(-1))) return NO_MERGE;
  }
  return requestDenial(invocation);
}

function gitDenial(args: string[]): string | null {
  const [verb = '', ...rest] = afterOptions(args, GIT_VALUED);
  const globalOptions = args.slice(0, args.length - rest.length);
  if (valuesOf(globalOptions, '-c', '--config-env').some((setting) => /^alias\./i.test(setting))) return NO_ALIAS;
  if (rest.length === 1 && asksForHelp(rest)) return null;
  const action = verb === 'subtree' || verb === 'lfs' ? (operands(rest, ['-P', '--prefix'])[0] ?? '') : verb;
  if (GIT_PUSHES.has(action)) return NO_PUSH;
  return GIT_MERGES.has(action) && verb !== 'lfs' ? NO_MERGE : null;
}

function requestDenial(invocation: Invocation): string | null {
  const request = requestOf(invocation);
  // A server of the lane's own may well have an endpoint named merge.
  if (!request || request.isLocal || request.method === 'GET' || request.method === 'HEAD') return null;
  const isGraphql = request.target.endsWith('graphql');
  if (MERGE_ENDPOINT.test(request.target) || (isGraphql && MERGE_MUTATION.test(request.text))) return NO_MERGE;
  return PUSH_ENDPOINT.test(request.target) || (isGraphql && PUSH_MUTATION.test(request.text)) ? NO_PUSH : null;
}

function asksForHelp([arg]: string[]): boolean {
  return arg === '--help' || arg === '-h';
}
