// An app that is started from a dock or a menu lacks what the user's shell startup files set, such as nvm's PATH.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { homedir, userInfo } from 'node:os';
import { delimiter } from 'node:path';
import { errorMessage } from '#shared/errors';

const TIMEOUT_SECONDS = 10;
const MAX_OUTPUT_CHARACTERS = 4_000_000;

// These describe the shell that was asked, or would move this process's own folders while it runs.
const NOT_ADOPTED = /^(_|PATH|PWD|OLDPWD|SHLVL|PS\d|TERM|(ESPALIER|ELECTRON|XDG)_\w+)$/;

type Variables = Record<string, string | undefined>;

/** `problem` is null when it answered. */
export type ShellAnswer = { shell: string; problem: string | null };

let asked: Promise<ShellAnswer | null> | undefined;

/** Adds the login shell's PATH to this process's, once, or `again`. Null when that is turned off. */
export function adoptLoginShell({ again = false } = {}): Promise<ShellAnswer | null> {
  if (again || !asked) asked = adopt();
  return asked;
}

async function adopt(): Promise<ShellAnswer | null> {
  const shell = process.env.ESPALIER_LOGIN_SHELL || process.env.SHELL || userInfo().shell;
  if (!shell || shell === 'off') return null;
  try {
    Object.assign(process.env, additions(process.env, await askShell(shell, process.env)));
    return { shell, problem: null };
  } catch (error) {
    return { shell, problem: errorMessage(error) };
  }
}

/** In a terminal the user has chosen the order of PATH and what is unset, so folders are only added, at the end. */
export function additions(own: Variables, login: Variables): Variables {
  const isFromTerminal = Boolean(own.TERM) && own.TERM !== 'dumb';
  const paths = isFromTerminal ? [own.PATH, login.PATH] : [login.PATH, own.PATH];
  const folders = new Set(paths.flatMap((path) => path?.split(delimiter) ?? []).filter(Boolean));
  const missing = Object.entries(login).filter(([name]) => own[name] === undefined && !NOT_ADOPTED.test(name));
  return { ...(isFromTerminal ? {} : Object.fromEntries(missing)), PATH: [...folders].join(delimiter) };
}

export function askShell(shell: string, env: Variables, timeoutSeconds: number = TIMEOUT_SECONDS): Promise<Variables> {
  const mark = randomUUID();
  const { promise, resolve, reject } = Promise.withResolvers<Variables>();
  // Interactive, or `.zshrc` is skipped. Detached and with no input, so that it can neither ask nor take the terminal.
  const child = spawn(shell, ['-i', '-l', '-c', `printf '<%s>' ${mark}; /usr/bin/env -0; printf '<%s>' ${mark}`], {
    cwd: env.HOME ?? homedir(),
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const giveUp = (why: string): void => {
    reject(new Error(why));
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  };
  const timer = setTimeout(giveUp, timeoutSeconds * 1000, `it did not answer in ${timeoutSeconds} seconds`);

  let output = '';
  // Not read to its end, since a program that a startup file left running may hold the pipe open.
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    output += chunk;
    const [, listing, rest] = output.split(`<${mark}>`);
    if (listing !== undefined && rest !== undefined) resolve(parseListing(listing));
    else if (output.length > MAX_OUTPUT_CHARACTERS) giveUp('it printed without end');
  });
  child.on('error', reject).on('close', () => reject(new Error('it ended before it gave its variables')));
  return promise.finally(() => {
    clearTimeout(timer);
    child.stdout.destroy();
    child.unref();
  });
}

function parseListing(listing: string): Variables {
  const entries = listing.split('\0').map((entry) => /^(\w+)=(.*)$/s.exec(entry));
  return Object.fromEntries(entries.flatMap((match) => (match ? [[match[1], match[2]]] : [])));
}
