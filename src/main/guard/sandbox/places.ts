import { lstatSync, realpathSync, unlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, sep } from 'node:path';

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Null for a path that leads nowhere. */
export function realPath(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

export function userHome(): string {
  return realPath(homedir()) ?? homedir();
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, userHome());
}

/** The first link on the way from `folder` to `path`, where a sandboxed process could have put one for us to follow. */
export function firstLink(folder: string, path: string): string | null {
  let current = folder;
  for (const segment of relative(folder, path).split(sep).filter(Boolean)) {
    current = join(current, segment);
    const stats = lstatSync(current, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return current;
    if (!stats?.isDirectory()) break;
  }
  return null;
}

export function clearLinks(folder: string, path: string): void {
  const link = firstLink(folder, path);
  if (link) unlinkSync(link);
}
