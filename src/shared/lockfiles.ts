// The lockfiles that a task may rewrite although its scope does not name them.
import type { Task } from './plan.ts';

interface Ecosystem {
  manifest: string;
  lockfiles: string[];
  /** Whether the packages of a workspace share a lockfile in a folder above them. */
  hasWorkspaces?: true;
}

const ECOSYSTEMS: Ecosystem[] = [
  {
    manifest: 'package.json',
    lockfiles: ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb'],
    hasWorkspaces: true,
  },
  { manifest: 'cargo.toml', lockfiles: ['cargo.lock'], hasWorkspaces: true },
  { manifest: 'pyproject.toml', lockfiles: ['uv.lock', 'poetry.lock', 'pdm.lock'], hasWorkspaces: true },
  { manifest: 'mix.exs', lockfiles: ['mix.lock'], hasWorkspaces: true },
  { manifest: 'go.mod', lockfiles: ['go.sum'] },
  { manifest: 'gemfile', lockfiles: ['gemfile.lock'] },
  { manifest: 'pipfile', lockfiles: ['pipfile.lock'] },
  { manifest: 'composer.json', lockfiles: ['composer.lock'] },
];

export interface ImpliedLockfile {
  /** The entry of the scope that names the manifest. */
  manifest: string;
  /** Wherever its lockfile may be. */
  paths: string[];
}

/** For each manifest that a scope names without a lockfile beside it. */
export function impliedLockfiles({ scope }: Pick<Task, 'scope'>): ImpliedLockfile[] {
  const entries = scope.map(splitEntry);
  return entries.flatMap(({ entry, folders, names }) =>
    ECOSYSTEMS.filter(({ manifest }) => names.includes(manifest)).flatMap(({ lockfiles, hasWorkspaces }) => {
      const beside = entries.filter((other) => other.folders.join('/') === folders.join('/'));
      if (beside.some((other) => other.names.some((name) => lockfiles.includes(name)))) return [];
      const above = hasWorkspaces ? folders.map((_folder, depth) => folders.slice(0, depth)) : [];
      const paths = [folders, ...above].flatMap((place) => lockfiles.map((name) => [...place, name].join('/')));
      return { manifest: entry, paths };
    }),
  );
}

/** The lockfiles that a resource such as `package-lock`, `web/yarn.lock` or `lockfile` stands for. */
export function lockfilesNamedBy(resource: string): string[] {
  const { folders, names } = splitEntry(resource);
  const isNamed = (lockfile: string): boolean =>
    names.some((name) => ['lockfile', lockfile, lockfile.replace(/(?<=-lock)\.\w+$/, '')].includes(name));
  return ECOSYSTEMS.flatMap(({ lockfiles }) => lockfiles.filter(isNamed)).map((name) => [...folders, name].join('/'));
}

function splitEntry(entry: string): { entry: string; folders: string[]; names: string[] } {
  const folders = entry
    .toLowerCase()
    .split(/[/\\]/)
    .filter((segment) => segment !== '.');
  return { entry, names: folders.pop()?.split(/[{},]/) ?? [], folders };
}
