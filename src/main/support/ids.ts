import { randomBytes } from 'node:crypto';

/** Short enough to type. The letter says what it names, and keeps it from reading as a number or a commit. */
export function newId(prefix: string, bytes: number = 4): string {
  return `${prefix}${randomBytes(bytes).toString('hex')}`;
}
