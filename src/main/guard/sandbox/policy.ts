// What one sandboxed process can see and change. Both platforms' sandboxes are built from this.
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join, relative } from 'node:path';
import type { Grants } from '#shared/guard';
import type { ConfigEntry } from '../../git/config.ts';
import type { ProjectPaths } from '../../support/paths.ts';
import { certificateFiles, REGISTRY_VARIABLES, searchPath } from './environment.ts';
import { checkoutsOf, gitMounts } from './git-view.ts';
import { mirrorCertificates, sandboxFolders } from './lane-home.ts';
import { expandHome, isInside, realPath, userHome } from './places.ts';
import { findToolchains } from './toolchains.ts';

export interface Mount {
  path: string;
  /** What appears at `path`. Default: the path itself. */
  source?: string;
  access: 'read' | 'write' | 'hide';
}

/** Shallowest first. The deepest mount over a path decides; under none, a path can be read and not written. */
export type SandboxPolicy = Mount[];

/** One process to be sandboxed. */
export interface Confinement {
  paths: ProjectPaths;
  commonDir: string;
  gitConfig: ConfigEntry[];
  lane: { id: string; path: string };
  laneAccess: 'read' | 'write';
  /** Lets a hook installer change the lane's own copy of the git config and hooks. */
  writesGitConfig?: boolean;
  /** The gate lane shares no cache with a lane that an agent can write in. */
  caches: 'agents' | 'gate' | 'own';
  grants: Grants;
  /** What this process alone is given, such as its outbox and its login. */
  own: { mounts: Mount[]; admits?: (variable: string) => boolean };
}

const PRIVATE_FOLDERS = [
  '/home',
  '/Users',
  '/root',
  '/mnt',
  '/media',
  '/Volumes',
  ...(process.platform === 'linux' ? ['/run'] : []),
];

/** Where package managers keep downloads, under the home folder. */
const CACHES = [
  '.cache',
  '.npm',
  '.yarn/berry/cache',
  '.bun/install/cache',
  '.cargo/registry',
  '.cargo/git',
  'go/pkg/mod',
  '.m2/repository',
  '.gradle/caches',
];

const REGISTRY_FILES = [
  '.npmrc',
  '.yarnrc.yml',
  '.bunfig.toml',
  '.netrc',
  '.config/pip/pip.conf',
  '.pip/pip.conf',
  '.config/uv/uv.toml',
  '.cargo/config.toml',
  '.cargo/credentials.toml',
  '.m2/settings.xml',
  '.gradle/gradle.properties',
  '.bundle/config',
];

const TOOLCHAINS_FRESH_MS = 60_000;
let knownToolchains: { path: string; paths: string[]; at: number } | null = null;

export function buildPolicy(confinement: Confinement, variables: Record<string, string>): SandboxPolicy {
  const { paths, commonDir, grants } = confinement;
  const lane = confinement.lane.path;
  const folders = sandboxFolders(paths, confinement.lane.id);
  const home = userHome();
  const hidden = [
    ...PRIVATE_FOLDERS,
    userInfo().homedir,
    tmpdir(),
    paths.root,
    paths.home,
    ...checkoutsOf(commonDir),
  ].flatMap((path) => realPath(path) ?? []);
  const replaced: Mount[] = [
    { path: realPath('/tmp') ?? '/tmp', source: folders.temp, access: 'write' },
    { path: realPath('/var/tmp') ?? '/var/tmp', source: folders.temp, access: 'write' },
    { path: home, source: folders.home, access: 'write' },
  ];
  const covered = [...hidden, ...replaced.map(({ path }) => path)];

  // A folder that is hidden itself, or holds one, is never shown for the sake of a program in it.
  const isHiddenPart = (path: string): boolean =>
    covered.some((folder) => isInside(folder, path)) && !covered.some((folder) => isInside(path, folder));
  const needed = [
    ...toolchains(variables.PATH ?? '', paths.root),
    ...certificateFiles(variables),
    ...mirrorCertificates(),
    '/etc/resolv.conf',
  ]
    .flatMap((path) => realPath(path) ?? [])
    .filter((path) => isHiddenPart(path) && !grantProblem(path, 'write', paths, commonDir));

  const granted = (['read', 'write'] as const).flatMap((access) =>
    grants[access]
      .flatMap((path) => realPath(expandHome(path)) ?? [])
      .filter((path) => !grantProblem(path, access, paths, commonDir))
      .map((path): Mount => ({ path, access })),
  );

  return arrange([
    ...hidden.map((path): Mount => ({ path, access: 'hide' })),
    ...replaced,
    ...cacheMounts(
      confinement.caches === 'own' ? join(folders.folder, 'caches') : join(paths.caches, confinement.caches),
      home,
    ),
    ...needed.map((path): Mount => ({ path, access: 'read' })),
    ...granted,
    ...confinement.own.mounts,
    ...(grants.registries ? registryMounts() : []),
    { path: lane, access: confinement.laneAccess },
    ...gitMounts(confinement, folders),
  ]);
}

/** Why no grant can open a path, to follow it in a sentence. These keep what the sandbox guarantees. */
export function grantProblem(
  path: string,
  access: 'read' | 'write',
  paths: ProjectPaths,
  commonDir: string,
): string | null {
  const sockets = realPath(dirname(paths.engineSocket)) ?? dirname(paths.engineSocket);
  // A repository may itself be in the data folder, as the demo's is.
  const isData = isInside(paths.home, path) && !isInside(paths.root, path);
  if (isData || isInside(sockets, path) || isInside(path, sockets)) return 'holds Espalier’s own data';
  if (isInside(commonDir, path)) return 'is in the git directory';
  if (isInside(path, userHome())) return 'is the whole home folder; name what is needed in it';
  return access === 'write' && isInside(paths.root, path) ? 'is in your checkout' : null;
}

function registryMounts(): Mount[] {
  return REGISTRY_FILES.map((name): Mount => ({ path: join(userHome(), name), access: 'read' }));
}

/** What a sandboxed process finds at a path of the real machine. */
export function accessTo(policy: SandboxPolicy, path: string): Mount['access'] {
  const mount = mountOver(policy, path);
  return mount?.source ? 'hide' : (mount?.access ?? 'read');
}

export function mountOver(policy: SandboxPolicy, path: string): Mount | undefined {
  return policy.findLast((mount) => isInside(mount.path, path));
}

function toolchains(path: string, checkout: string): string[] {
  if (knownToolchains?.path !== path || Date.now() - knownToolchains.at > TOOLCHAINS_FRESH_MS) {
    knownToolchains = { path, paths: findToolchains(searchPath(path, checkout), userHome()), at: Date.now() };
  }
  return knownToolchains.paths;
}

function cacheMounts(caches: string, home: string): Mount[] {
  return CACHES.map((name) => {
    const source = join(caches, name.replaceAll('/', '-').replace(/^\./, ''));
    mkdirSync(source, { recursive: true });
    return { path: join(home, name), source, access: 'write' };
  });
}

/** Of two mounts at one path, the later wins. One that has nothing to show, or nowhere to stand, is left out. */
function arrange(mounts: Mount[]): SandboxPolicy {
  const byPath = new Map(
    mounts.filter(({ path, source }) => existsSync(source ?? path)).map((mount) => [mount.path, mount]),
  );
  const policy: SandboxPolicy = [];
  for (const mount of [...byPath.values()].toSorted((one, other) => one.path.length - other.path.length)) {
    const parent = mountOver(policy, mount.path);
    const isReadOnly = !parent || parent.access === 'read';
    const beneath = parent?.source ? join(parent.source, relative(parent.path, mount.path)) : mount.path;
    const addsNothing =
      !mount.source && !parent?.source && mount.access !== 'write' && mount.access === (parent?.access ?? 'read');
    if (mount.path !== '/' && !addsNothing && (!isReadOnly || existsSync(beneath))) policy.push(mount);
  }
  return policy;
}

export function hasRegistryCredentials(variables: Record<string, string>): boolean {
  return (
    registryMounts().some(({ path }) => existsSync(path)) ||
    Object.keys(variables).some((name) => REGISTRY_VARIABLES.test(name))
  );
}
