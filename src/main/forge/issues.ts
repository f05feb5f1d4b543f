// Issues, whichever tracker they are in.
import type { IssueFilter } from '#shared/api/forge';
import { UserError } from '#shared/errors';
import type { IssuePage, IssueWithComments, Tracker } from '#shared/forge';
import { headline } from '#shared/text';
import { connectGitHub } from './github/connect.ts';
import { listGitHubIssues, readGitHubIssue } from './github/issues.ts';
import { connectLinear } from './linear/connect.ts';
import { listLinearIssues, readLinearIssue } from './linear/issues.ts';
import type { ForgeProject, Repo } from './remotes.ts';

export interface IssueSettings {
  /** The GitHub owners whose other repositories' issues may be taken. */
  owners: string[];
  /** The Linear team that is listed when the filter names none. */
  team?: string;
}

type IssueName = { linear: string } | { host: string | null; repo: Repo | null; number: number };

const LINEAR_ID = /^(?:(?:https:\/\/)?linear\.app\/[^/]+\/issue\/)?([a-z][a-z\d]{0,9}-\d{1,9})(?:[/?#].*)?$/i;
const SHORT = /^(?:([\w.-]+)\/([\w.-]+)#|#)?([1-9]\d{0,8})$/;
const PATH = /^\/([\w.-]+)\/([\w.-]+)\/(?:issues|pull)\/([1-9]\d{0,8})\/?$/;

export async function listIssues(
  project: ForgeProject,
  tracker: Tracker,
  filter: IssueFilter,
  settings: IssueSettings,
): Promise<IssuePage> {
  if (tracker === 'github') return listGitHubIssues(await connectGitHub(project), filter, settings.owners);
  return listLinearIssues(await connectLinear(project.paths.home), { ...filter, team: filter.team ?? settings.team });
}

export async function readIssue(
  project: ForgeProject,
  typed: string,
  { owners }: IssueSettings,
): Promise<IssueWithComments> {
  const name = parseIssueName(typed);
  if ('linear' in name) return readLinearIssue(await connectLinear(project.paths.home), name.linear);
  const github = await connectGitHub(project);
  const { host } = github.server;
  if (name.host && name.host !== host) {
    throw new UserError('bad_input', `That issue is on ${name.host}, and this project is on ${host}.`);
  }
  return readGitHubIssue(github, name.repo, name.number, owners);
}

export function parseIssueName(typed: string): IssueName {
  const text = typed.trim();
  const linear = LINEAR_ID.exec(text)?.[1];
  if (linear) return { linear: linear.toUpperCase() };
  const url = SHORT.test(text) ? null : URL.parse(text.includes('://') ? text : `https://${text}`);
  const [, owner, repo, number] = (url ? PATH.exec(url.pathname) : SHORT.exec(text)) ?? [];
  if (!number) {
    throw new UserError(
      'bad_input',
      `"${headline(text)}" is not an issue. Give 12, owner/repository#12, ENG-12 or its URL.`,
    );
  }
  return {
    host: url?.host.replace(/^www\./, '') ?? null,
    repo: owner && repo ? { owner, repo } : null,
    number: Number(number),
  };
}
