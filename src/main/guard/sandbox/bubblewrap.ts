// The sandbox on Linux.
import { join, relative } from 'node:path';
import { MAPPED_ID } from './lane-home.ts';
import { clearLinks } from './places.ts';
import { mountOver, type SandboxPolicy } from './policy.ts';

// In cooked mode Ctrl-C would kill bwrap itself, so it is ignored outside and restored inside.
const IGNORE_INTERRUPTS = ['/bin/sh', '-c', 'trap "" INT QUIT; exec "$@"', 'sh'];
const RESTORE_INTERRUPTS = ['/usr/bin/env', '--default-signal=INT,QUIT'];

/** `passwd` names the user that root is mapped to. */
export function inBubblewrap(
  bwrap: string,
  policy: SandboxPolicy,
  command: string[],
  at: { cwd: string; passwd?: string },
): string[] {
  const isRoot = process.getuid?.() === 0;
  return [
    IGNORE_INTERRUPTS,
    // No --new-session: it would drop the terminal, and resizes with it. The PTY is this process's own.
    [bwrap, '--unshare-user', '--unshare-pid', '--unshare-ipc', '--die-with-parent', '--cap-drop', 'ALL'],
    isRoot ? ['--uid', String(MAPPED_ID), '--gid', String(MAPPED_ID)] : [],
    ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    isRoot && at.passwd ? ['--ro-bind', at.passwd, '/etc/passwd'] : [],
    policy.flatMap(({ path, source = path, access }) =>
      access === 'hide' ? ['--tmpfs', path] : [access === 'read' ? '--ro-bind' : '--bind', source, path],
    ),
    // So that a write to a hidden place fails, instead of seeming to work.
    policy.flatMap(({ path, access }) => (access === 'hide' ? ['--remount-ro', path] : [])),
    ['--chdir', at.cwd, '--'],
    RESTORE_INTERRUPTS,
    command,
  ].flat();
}

/** bwrap makes its mount points in the lane's home and temp folders, and must meet no link of an agent's there. */
export function clearMountPoints(policy: SandboxPolicy): void {
  for (const [index, { path }] of policy.entries()) {
    const parent = mountOver(policy.slice(0, index), path);
    if (parent?.source && parent.access === 'write')
      clearLinks(parent.source, join(parent.source, relative(parent.path, path)));
  }
}
