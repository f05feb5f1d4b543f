// Tells from a failed command's output whether the sandbox is what broke it, and what would let it through.
import { existsSync, statSync } from 'node:fs';
import { dirname, normalize, relative, sep } from 'node:path';
import type { Grants } from '#shared/guard';
import { expandHome, isInside, userHome } from './places.ts';
import { accessTo, type SandboxPolicy } from './policy.ts';

const MAX_OFFERED = 5;

const MISSING = /ENOENT|no such file|not found|cannot find|could not (find|open|read)|does not exist|can't open/i;
const READ_ONLY = /EROFS|read-only file system|operation not permitted/i;
const UNSET =
  /not (set|defined|found|provided)|unset|undefined|unbound|missing|required|must be set|KeyError|is empty/i;
const UNAUTHORISED =
  /\b(E?40[13]|ENEEDAUTH|unauthori[sz]ed|authentication (required|failed)|could not read Username)\b/i;
const PATH = /(?<![\w.:/])~?\/[^\s'"`:,;()<>[\]‘’]+|(?<=['"‘])~?\/[^'"’\n]+(?=['"’])/g;

// An agent can print anything, so it must not be able to have these offered for one click.
const SENSITIVE =
  /(^|\/)(\.(ssh|gnupg|aws|azure|kube|docker|netrc|npmrc|pypirc|claude|codex|gemini|env|git)\b|.*(credential|secret|token|keyring|history)|id_\w+|\.config\/(gh|gcloud)\b)/i;

export interface Suspects {
  policy: SandboxPolicy;
  /** The names of the user's variables that were kept out. */
  withheld: string[];
  /** Whether the command is a setup that could have had registry credentials. */
  lacksRegistries: boolean;
  canGrant: (path: string, access: 'read' | 'write') => boolean;
}

/** Null when nothing points at the sandbox. */
export function diagnose(output: string, suspects: Suspects): Partial<Grants> | null {
  const lines = output.split('\n');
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
    read: offer(missing, 'read'),
    write: offer(refused.map(nearestFolder), 'write'),
    env: suspects.withheld.filter((name) => named.has(name)).slice(0, MAX_OFFERED),
    registries: suspects.lacksRegistries && UNAUTHORISED.test(output),
  };
  if (grant.registries) return { registries: true };
  return grant.read.length + grant.write.length + grant.env.length > 0 ? grant : null;
}

function isOfferable(path: string, access: 'read' | 'write'): boolean {
  const home = userHome();
  if (SENSITIVE.test(isInside(home, path) ? relative(home, path) : path)) return false;
  if (['.config', '.local', `.local${sep}share`, 'Library'].includes(relative(home, path))) return false;
  // Writing where the system or a toolchain keeps its programs would be a way out of the sandbox.
  return (
    access === 'read' ||
    !(/^\/(usr|bin|sbin|lib\w*|etc|boot|sys|proc|dev)(\/|$)/.test(path) || /\/(s?bin|shims|lib)(\/|$)/.test(path))
  );
}

function leadsToMount(policy: SandboxPolicy, path: string): boolean {
  return policy.some((mount) => isInside(path, mount.path));
}

function nearestFolder(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() || path === sep ? path : nearestFolder(dirname(path));
}
