// The sandbox on macOS, which has no mounts: what Linux shows at another path is linked there from the lane's home.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { SandboxFolders } from './lane-home.ts';
import { clearLinks, isInside, userHome } from './places.ts';
import type { SandboxPolicy } from './policy.ts';

const OPEN_NETWORK = '(allow network*)';

export async function inSeatbelt(
  policy: SandboxPolicy,
  command: string[],
  at: { cwd: string; temp: string },
): Promise<string[]> {
  // The package's main entry can only filter the network by domain, and ours stays open.
  const { wrapCommandWithSandboxMacOS } =
    await import('@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js');
  const hidden = policy.filter(({ source, access }) => source || access === 'hide').map(({ path }) => path);
  const shown = policy
    .filter(({ access }) => access !== 'hide')
    .map((mount) => ({ ...mount, path: mount.source ?? mount.path }));
  const writable = shown.filter(({ access }) => access === 'write').map(({ path }) => path);
  const readOnly = shown.filter(({ access }) => access === 'read').map(({ path }) => path);

  const line = wrapCommandWithSandboxMacOS({
    // The runtime sets a TMPDIR of its own.
    command: 'cd "$0" && export TMPDIR="$1" && shift && exec "$@"',
    needsNetworkRestriction: false,
    allowPty: true,
    binShell: 'sh',
    readConfig: { denyOnly: hidden, allowWithinDeny: shown.map(({ path }) => path) },
    writeConfig: {
      allowOnly: [...writable, '/dev/null', '/dev/tty', '/dev/stdout', '/dev/stderr'],
      denyWithinAllow: readOnly.filter((path) => writable.some((folder) => isInside(folder, path))),
    },
  });
  if (!line.includes(OPEN_NETWORK)) throw new Error('The sandbox runtime wrote a profile that Espalier does not know.');

  // An open network includes Unix sockets, and ours, ssh-agent's and Docker's are all in hidden places.
  const sockets = (rule: string, paths: string[]): string =>
    `(${rule} network-outbound ${paths.map((path) => `(remote unix-socket (subpath ${JSON.stringify(path)}))`).join(' ')})`;
  const rules = [OPEN_NETWORK, sockets('deny', hidden), sockets('allow', writable)]
    .join('\n')
    .replaceAll("'", String.raw`'\''`);
  return ['/bin/sh', '-c', `exec ${line.replace(OPEN_NETWORK, () => rules)} "$@"`, 'sh', at.cwd, at.temp, ...command];
}

export function linkIntoHome(policy: SandboxPolicy, { home }: SandboxFolders): void {
  const realHome = userHome();
  const linked: string[] = [];
  for (const { path, source = path, access } of policy) {
    const isWanted = access !== 'hide' && path !== realHome && isInside(realHome, path);
    // A cache under a linked folder cannot be linked too: that would write into the user's own.
    if (!isWanted || linked.some((folder) => isInside(folder, path))) continue;
    const link = join(home, relative(realHome, path));
    clearLinks(home, link);
    rmSync(link, { recursive: true, force: true });
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(source, link);
    linked.push(path);
  }
}
