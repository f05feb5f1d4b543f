// What a command prints, and the exit code that it ends with.
import { stripVTControlCharacters } from 'node:util';
import { errorCode, errorMessage } from '#shared/errors';

export const EXIT = { done: 0, failed: 1, refused: 2, waiting: 3, interrupted: 130 } as const;

export interface Result {
  /** For `--json`. */
  data: unknown;
  text: string;
  exitCode?: number;
}

export function printResult(command: string, json: boolean, { data, text, exitCode = EXIT.done }: Result): void {
  console.log(json ? envelope(command, data, null) : printable(text));
  process.exitCode = exitCode;
}

export function printError(command: string, json: boolean, error: unknown): void {
  const [code, message] = [errorCode(error), errorMessage(error)];
  if (json) console.log(envelope(command, null, { code, message }));
  else console.error(`espalier: ${printable(message)}`);
  process.exitCode = code === 'untrusted' ? EXIT.refused : EXIT.failed;
}

export function printProgress(line: string): void {
  console.error(printable(line));
}

function envelope(command: string, data: unknown, error: { code: string; message: string } | null): string {
  return JSON.stringify({ ok: error === null, schema_version: 1, command, data, error }, null, 2);
}

/** Agents and repositories wrote some of this text, and it must not steer the user's terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
