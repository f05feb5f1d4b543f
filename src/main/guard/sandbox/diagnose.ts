// Tells from a failed command's output whether the sandbox is what broke it, and what would let it through.
import { existsSync, statSync } from 'node:fs';
import { dirname, join, normalize, relative, sep } from 'node:path';
import type { Grants } from '#shared/guard';
import { expandHome, isInside, userHome } from './places.ts';
import { accessTo, type SandboxPolicy } from './policy.ts';

const MAX_OFFERED = 5;

const MISSING = /ENOENT|no such file|not found|cannot find|could not (find|open|read)|does(n't| not) exist|can't open/i;
const READ_ONLY = /EROFS|read-only file system|operation not permitted/i;
const UNSET =
  /not (set|defined|found|provided)|unset|undefined|unbound|missing|required|must be set|KeyError|is empty/i;
const UNAUTHORISED =
  /\b(E?40[13]|ENEEDAUTH|unauthori[sz]ed|authentication (required|failed)|could not read Username)\b/i;
const PATH = /(?<![\w.:/])~?\/[^\s'"`:,;()<>[\]‘’]+|(?<=['"‘])~?\/[^'"’\n]+(?=['"’])/g;

// An agent can print anything, so nothing that it could use to get out, or to sign in, is offered for one click.
const SENSITIVE = /credential|secret|token|passw|(^|\/)(id_\w+|s?bin|shims)(\/|$)|\.(pem|key|kdbx)$/i;
const DOWNLOADS =
  /^(\.cache|Library\/Caches)\/(ms-playwright|puppeteer|Cypress|electron|huggingface\/hub|torch|node-gyp|prisma)(?=\/|$)/;
const PASSING_TEST = /^\s*(✔|✓|√|ok |PASS)|\b(PASSED|ok)$/u;

export interface Suspects {
  policy: SandboxPolicy;
  /** The names of the user's variables that were kept out, and do not look like secrets. */
  withheld: string[];
  /** Whether the command is a setup that could have had registry credentials. */
  lacksRegistries: boolean;
  canGrant: (path: string, access: 'read' | 'write') => boolean;
}

/** Null when nothing points at the sandbox. */
export function diagnose(output: string, suspects: Suspects): Partial<Grants> | null {
  const lines = output.split('\n').filter((line) => !PASSING_TEST.test(line));
  const pathsOn = (pattern: RegExp): string[] =>
    lines
      .filter((line) => pattern.test(line))
      .flatMap((line) => line.match(PATH) ?? [])
      .map((path) => normalize(expandHome(path.replace(/[./]+$/, ''))));
  const offer = (paths: string[], access: 'read' | 'write'): string[] =>
    [...new Set(paths)]
      .filter((path) => isOfferable(path, access) && suspects.canGrant(path, access))
      .slice(0, MAX_OFFERED);

  const { policy } = suspects;
  // A folder on the way to a mount is there inside too, so it is not what was missed.
  const missing = pathsOn(MISSING).filter(
    (path) => accessTo(policy, path) === 'hide' && existsSync(path) && !leadsToMount(policy, path),
  );
  const refused = pathsOn(READ_ONLY).filter((path) => accessTo(policy, path) !== 'write');
  const named = new Set(
    lines.filter((line) => UNSET.test(line)).flatMap((line) => line.match(/\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b/g) ?? []),
  );

  const grant: Grants = {
    read: offer(missing.map(wholeCache), 'read'),
    write: offer(refused.map(nearestFolder).map(wholeCache), 'write'),
    env: suspects.withheld.filter((name) => named.has(name)).slice(0, MAX_OFFERED),
    registries: suspects.lacksRegistries && UNAUTHORISED.test(output),
  };
  if (grant.registries) return { registries: true };
  return grant.read.length + grant.write.length + grant.env.length > 0 ? grant : null;
}

function isOfferable(path: string, access: 'read' | 'write'): boolean {
  const inHome = relative(userHome(), path);
  // Tools that were downloaded are run by the user too, so they are never offered for writing.
  if (DOWNLOADS.test(inHome)) return access === 'read';
  // Settings and logins live in hidden folders.
  if (SENSITIVE.test(path) || /(^|\/)(\.[^./]|Library(\/|$))/.test(isInside(userHome(), path) ? inHome : path))
    return false;
  return access === 'read' || !/^\/(usr|lib\w*|etc|opt|boot|sys|proc|dev)(\/|$)/.test(path);
}

function wholeCache(path: string): string {
  const cache = DOWNLOADS.exec(relative(userHome(), path))?.[0];
  return cache ? join(userHome(), cache) : path;
}

function leadsToMount(policy: SandboxPolicy, path: string): boolean {
  return policy.some((mount) => isInside(path, mount.path));
}

function nearestFolder(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() || path === sep ? path : nearestFolder(dirname(path));
}
