import type { Autonomy, Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import type { Visit } from '#shared/review';
import type { RunKindName } from '#shared/run';
import { shortSha } from '#shared/text';
import { commitTree } from '../git/commit.ts';
import { listChanges } from '../git/diff.ts';
import { currentBranch, resolveCommit, updateRef } from '../git/refs.ts';
import { stageAll, withIndexCopy } from '../git/stage.ts';
import type { Project } from '../lanes/lane.ts';
import { insertRun } from '../store/runs.ts';
import { newId } from '../support/ids.ts';
import { reserveBranch, tipRef } from './branch.ts';

export interface NewRun {
  kind: RunKindName;
  title: string;
  input: unknown;
  settings: Settings;
  autonomy?: Autonomy;
  base?: string;
  snapshot?: boolean;
  visit?: Visit;
  /** Stores what belongs with the run, in its transaction. If it throws, there is no run. */
  alongside?: (run: string) => void;
}

/** Stores a run and returns its id. The runner sets it going. */
export async function createRun(project: Project, request: NewRun): Promise<string> {
  const { kind, title, input, settings } = request;
  const { base, baseName } = await resolveBase(project, request);
  const id = newId('r');
  await updateRef(project.paths.root, tipRef(id), base);
  await reserveBranch(project, title, (branch) => {
    const now = Date.now();
    project.store.transaction(() => {
      insertRun(project.store, {
        id,
        kind,
        title,
        status: 'running',
        headline: 'Starting',
        autonomy: request.autonomy ?? settings.autonomy,
        base,
        baseName,
        branch,
        branchTip: null,
        createdAt: now,
        updatedAt: now,
        settings,
        input,
        progress: null,
        visit: request.visit ?? null,
        discardedAt: null,
      });
      request.alongside?.(id);
    });
  });
  return id;
}

async function resolveBase(project: Project, request: NewRun): Promise<{ base: string; baseName: string }> {
  const { root } = project.paths;
  if (request.base && request.snapshot) {
    throw new UserError(
      'bad_input',
      'A snapshot is taken on top of the commit checked out. Choose it or a base, not both.',
    );
  }
  const commit = await resolveCommit(root, request.base ?? 'HEAD');
  if (!commit) {
    const message = request.base
      ? `"${request.base}" is not a branch, tag or commit of this repository. \`git branch\` lists its branches.`
      : 'This repository has no commit to start from. Make one: git add -A && git commit -m "First commit"';
    throw new UserError('bad_input', message);
  }
  const baseName = (request.base ?? (await currentBranch(root)) ?? commit).replace(commit, shortSha);
  if (!request.snapshot) return { base: commit, baseName };

  const tree = await withIndexCopy(root, (index) => stageAll(root, index));
  if ((await listChanges(root, commit, tree)).length === 0) return { base: commit, baseName };
  const message = `Snapshot of uncommitted files on ${baseName}`;
  const base = await commitTree(root, { tree, parent: commit, message, identity: await project.identity() });
  return { base, baseName: `${baseName} with uncommitted files` };
}
