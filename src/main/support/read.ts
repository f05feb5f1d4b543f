import { readFileSync } from 'node:fs';

/** For a file that need not be there, or may be another user's. */
export function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
