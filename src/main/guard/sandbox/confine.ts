import type { Grants } from '#shared/guard';
import { findSandbox } from './availability.ts';
import { clearMountPoints, inBubblewrap } from './bubblewrap.ts';
import { diagnose } from './diagnose.ts';
import { admitVariables, looksSecret, REGISTRY_VARIABLES } from './environment.ts';
import { refreshGitView } from './git-view.ts';
import { prepareFolders, sandboxFolders } from './lane-home.ts';
import { userHome } from './places.ts';
import { buildPolicy, type Confinement, grantProblem, hasRegistryCredentials } from './policy.ts';
import { inSeatbelt, linkIntoHome } from './seatbelt.ts';

export type { Confinement };

type Variables = Record<string, string>;

/** The command wrapped in this platform's sandbox, and the variables that it may have. */
export async function confine(
  confinement: Confinement,
  command: string[],
  cwd: string,
  inherited: Variables,
): Promise<{ command: string[]; variables: Variables }> {
  const sandbox = await findSandbox();
  // A run that started sandboxed never goes on without.
  if (!sandbox.on) throw new Error(`The sandbox is no longer available. ${sandbox.why} ${sandbox.remedy}`);
  const folders = sandboxFolders(confinement.paths, confinement.lane.id);
  await prepareFolders(folders, confinement.commonDir, confinement.gitConfig);
  refreshGitView(confinement, folders);
  const policy = buildPolicy(confinement, inherited);
  const variables = admitted(confinement, inherited);

  if (process.platform === 'darwin') {
    linkIntoHome(policy, folders);
    const wrapped = await inSeatbelt(policy, command, { cwd, temp: folders.temp });
    // Claude Code uses /tmp whatever TMPDIR says, and here /tmp cannot be replaced.
    return { command: wrapped, variables: { ...variables, HOME: folders.home, CLAUDE_CODE_TMPDIR: folders.temp } };
  }
  clearMountPoints(policy);
  const wrapped = inBubblewrap(sandbox.tool, policy, command, { cwd, passwd: folders.passwd });
  return { command: wrapped, variables: { ...variables, HOME: userHome(), TMPDIR: '/tmp' } };
}

/** The grant that would have let a failed command through, if its output points at the sandbox. */
export function missingGrant(
  confinement: Confinement,
  inherited: Variables,
  output: string,
  isSetup: boolean,
): Partial<Grants> | null {
  const { paths, commonDir, grants } = confinement;
  const inside = admitted(confinement, inherited);
  return diagnose(output, {
    policy: buildPolicy(confinement, inherited),
    withheld: Object.entries(inherited).flatMap(([name, value]) =>
      Object.hasOwn(inside, name) || looksSecret(name, value) ? [] : [name],
    ),
    lacksRegistries: isSetup && !grants.registries && hasRegistryCredentials(inherited),
    canGrant: (path, access) => grantProblem(path, access, paths, commonDir) === null,
  });
}

function admitted({ paths, grants, own }: Confinement, inherited: Variables): Variables {
  const isGranted = (name: string): boolean =>
    grants.env.includes(name) || own.admits?.(name) === true || (grants.registries && REGISTRY_VARIABLES.test(name));
  return admitVariables(inherited, paths.root, isGranted);
}
