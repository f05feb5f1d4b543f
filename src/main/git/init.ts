import { commitTree } from './commit.ts';
import { readIdentity } from './identity.ts';
import { updateRef } from './refs.ts';
import { git } from './run.ts';
import { stageAll } from './stage.ts';

/** Makes a folder a repository, with all its files in one commit on `main`. */
export async function initRepository(folder: string, message: string): Promise<void> {
  await git(folder, ['init', '--quiet', '--initial-branch=main']);
  const commit = await commitTree(folder, {
    tree: await stageAll(folder),
    message,
    identity: await readIdentity(folder),
  });
  await updateRef(folder, 'refs/heads/main', commit);
}
