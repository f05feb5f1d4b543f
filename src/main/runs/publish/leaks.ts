// A lane gets copies of the user's .env files, and an agent may paste from one. A push cannot be taken back.
import type { Remote } from '../../git/remote.ts';
import { hasText, searchNewFiles } from '../../git/search.ts';
import { findSecrets } from '../report/secrets.ts';

/** A shorter one turns up in code by chance. */
const MIN_LENGTH = 10;

export interface Outgoing {
  commit: string;
  /** The commits that it starts from. A value that they hold already is no news. */
  known: string[];
  /** The patterns of the files that lanes get from the checkout. */
  copied: string[];
  token: Remote['token'];
}

/** The files that would publish one of the user's secrets, in any of the commits. */
export async function listLeaks(root: string, { commit, known, copied, token }: Outgoing): Promise<string[]> {
  const secrets = [...(await findSecrets(root, copied, process.env, 'named')), token?.value ?? ''];
  const texts = secrets.map(longestLine).filter((text) => text.length >= MIN_LENGTH);
  const found = texts.length > 0 ? await searchNewFiles(root, texts, commit, known) : [];
  const paths: string[] = [];
  for (const [text, places] of Map.groupBy(found, (each) => each.text)) {
    if (!(await hasText(root, text, known))) paths.push(...places.map(({ path }) => path));
  }
  return [...new Set(paths)].toSorted();
}

/** Of a private key, that is a line of the key itself. */
function longestLine(secret: string): string {
  return secret.split(/\r?\n/).reduce((longest, line) => (line.length > longest.length ? line : longest));
}
