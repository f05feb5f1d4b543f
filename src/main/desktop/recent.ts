import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { app } from 'electron';
import type { ProjectRef } from '#shared/desktop';
import { dataHome } from '../support/paths.ts';

const MAX_RECENT = 8;

export function describeProject(root: string): ProjectRef {
  return { root, name: basename(root), isDemo: root.startsWith(join(realpathSync(dataHome()), 'demos') + sep) };
}

/** The most recent first, without those that have been deleted. */
export function readRecent(): ProjectRef[] {
  try {
    const roots: string[] = JSON.parse(readFileSync(recentFile(), 'utf8'));
    return roots.filter((root) => existsSync(root)).map(describeProject);
  } catch {
    // A missing or damaged list is an empty one.
    return [];
  }
}

export function addRecent(project: ProjectRef): void {
  // Each demo is a new repository, and only the latest is worth a place.
  const others = readRecent().filter(({ root, isDemo }) => root !== project.root && !(isDemo && project.isDemo));
  writeFileSync(recentFile(), JSON.stringify([project, ...others].slice(0, MAX_RECENT).map(({ root }) => root)));
}

function recentFile(): string {
  return join(app.getPath('userData'), 'recent-projects.json');
}
