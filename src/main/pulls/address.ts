import { UserError } from '#shared/errors';
import { headline } from '#shared/text';
import { isSameRepo, type Repo, repoName } from '../forge/remotes.ts';

const NUMBER = /^#?([1-9]\d{0,8})$/;
const SHORT = /^([\w.-]+)\/([\w.-]+)#([1-9]\d{0,8})$/;
const PATH = /^\/([\w.-]+)\/([\w.-]+)\/pull\/([1-9]\d{0,8})(?:[/.]|$)/;

/** Reads `12`, `#12`, `owner/repository#12` or a pull request's URL, which must be in the project's repository. */
export function parsePullNumber(typed: string, host: string, own: Repo): number {
  const text = typed.trim();
  const plain = NUMBER.exec(text)?.[1];
  if (plain) return Number(plain);

  const url = SHORT.test(text) ? null : URL.parse(text.includes('://') ? text : `https://${text}`);
  const [, owner, repo, number] = (url ? PATH.exec(url.pathname) : SHORT.exec(text)) ?? [];
  if (!owner || !repo || !number) {
    throw new UserError('bad_input', `"${headline(text)}" is not a pull request. Give its number or its URL.`);
  }
  const isOnHost = !url || url.host.replace(/^www\./, '') === host;
  if (isOnHost && isSameRepo({ owner, repo }, own)) return Number(number);
  const [theirs, ours] = [`${url?.host ?? host}/${owner}/${repo}`, `${host}/${repoName(own)}`];
  throw new UserError(
    'bad_input',
    `That pull request is in ${theirs}, and this project is ${ours}. Open a clone of that one.`,
  );
}
