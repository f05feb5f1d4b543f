import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import which from 'which';
import { errorMessage } from '#shared/errors';
import type { SandboxState } from '#shared/guard';
import { headline } from '#shared/text';
import { inBubblewrap } from './bubblewrap.ts';

const UBUNTU_REMEDY =
  'Ubuntu restricts user namespaces. Allow them for bubblewrap alone: ' +
  `printf 'profile bwrap /usr/bin/bwrap flags=(unconfined) {\\n  userns,\\n}\\n' | sudo tee /etc/apparmor.d/bwrap ` +
  '&& sudo apparmor_parser -r /etc/apparmor.d/bwrap';

let probe: Promise<SandboxState> | null = null;

/** Whether this machine can sandbox. A no is asked again each time, since the user may have just applied the remedy. */
export async function findSandbox(): Promise<SandboxState> {
  probe ??= process.platform === 'darwin' ? probeSeatbelt() : probeBubblewrap();
  const state = await probe;
  if (!state.on) probe = null;
  return state;
}

async function probeSeatbelt(): Promise<SandboxState> {
  const tool = '/usr/bin/sandbox-exec';
  const failure = await failureOf([tool, '-p', '(version 1) (allow default)', '/usr/bin/true']);
  return failure
    ? { on: false, why: `sandbox-exec does not run: ${failure}`, remedy: 'Start Espalier outside any other sandbox.' }
    : { on: true, tool };
}

async function probeBubblewrap(): Promise<SandboxState> {
  if (process.platform !== 'linux')
    return { on: false, why: 'This platform has no sandbox.', remedy: 'Run Espalier in WSL 2.' };
  const tool = await which('bwrap', { nothrow: true });
  if (!tool) {
    const remedy =
      'Install it: sudo apt-get install bubblewrap (the package has that name on other distributions too).';
    return { on: false, why: 'bubblewrap is not installed.', remedy };
  }
  const failure = await failureOf(inBubblewrap(tool, [], ['/bin/sh', '-c', ':'], { cwd: '/' }));
  if (!failure) return { on: true, tool };

  const restriction = await readFile('/proc/sys/kernel/apparmor_restrict_unprivileged_userns', 'utf8').catch(() => '');
  const general =
    'Allow unprivileged user namespaces: sudo sysctl user.max_user_namespaces=15000 kernel.unprivileged_userns_clone=1. ' +
    'In a container, its runtime has to allow them.';
  return {
    on: false,
    why: `bubblewrap cannot start: ${failure}`,
    remedy: restriction.trim() === '1' ? UBUNTU_REMEDY : general,
  };
}

async function failureOf([program = '', ...args]: string[]): Promise<string | null> {
  try {
    await promisify(execFile)(program, args);
    return null;
  } catch (error) {
    // The first line repeats the command.
    return headline(errorMessage(error).replace(/^.*\n(?=.)/, ''), 200);
  }
}
