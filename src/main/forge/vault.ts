// Tokens that the user typed in. They are stored encrypted, by a cipher that only a window can supply.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { UserError } from '#shared/errors';
import { readOrEmpty } from '../support/read.ts';

export interface Cipher {
  /** Why it cannot keep a secret on this machine, if it cannot. */
  problem: () => string | null;
  encrypt: (text: string) => Buffer;
  decrypt: (bytes: Buffer) => string;
}

export type SavedToken = { token: string } | { unreadable: string } | null;

const NO_WINDOW = 'only a window can use the keychain. Open the project with `espalier`';

let cipher: Cipher | null = null;

export function provideCipher(provided: Cipher | null): void {
  cipher = provided;
}

/** Why no token can be saved or read, if none can. */
export function vaultProblem(): string | null {
  return cipher ? cipher.problem() : NO_WINDOW;
}

export function readSavedToken(home: string, host: string): SavedToken {
  const encrypted = readVault(home).get(host);
  if (!encrypted) return null;
  const problem = vaultProblem();
  if (problem || !cipher) return { unreadable: `The token saved for ${host} cannot be read: ${problem}.` };
  try {
    return { token: cipher.decrypt(Buffer.from(encrypted, 'base64')) };
  } catch {
    return { unreadable: `The token saved for ${host} cannot be decrypted. Unlock the keychain, or sign in again.` };
  }
}

export function requireCipher(): Cipher {
  const problem = vaultProblem();
  if (problem || !cipher) throw new UserError('failed', `No token can be saved: ${problem}.`);
  return cipher;
}

export function saveToken(home: string, host: string, token: string): void {
  writeVault(home, readVault(home).set(host, requireCipher().encrypt(token).toString('base64')));
}

export function forgetToken(home: string, host: string): void {
  const vault = readVault(home);
  if (vault.delete(host)) writeVault(home, vault);
}

function readVault(home: string): Map<string, string> {
  try {
    const entries = z.record(z.string(), z.string()).parse(JSON.parse(readOrEmpty(join(home, 'tokens.json'))));
    return new Map(Object.entries(entries));
  } catch {
    return new Map();
  }
}

function writeVault(home: string, vault: Map<string, string>): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(join(home, 'tokens.json'), JSON.stringify(Object.fromEntries(vault)), { mode: 0o600 });
}
