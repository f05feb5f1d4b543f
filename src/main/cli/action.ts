import { resolve } from 'node:path';
import type { Command } from 'commander';
import { findRepositoryRoot } from '../git/repository.ts';
import { projectPaths } from '../support/paths.ts';
import { printResult, type Result } from './output.ts';
import { Session } from './session.ts';

export interface Invocation {
  session: Session;
  /** The project's folder as `-C` gave it. */
  folder: string;
}

export function folderOf(command: Command): string {
  return resolve(command.optsWithGlobals<{ C?: string }>().C ?? '.');
}

/** Runs a command against its project's engine, and prints the result. */
export async function withProject(command: Command, act: (invocation: Invocation) => Promise<Result>): Promise<void> {
  const folder = folderOf(command);
  const session = new Session(projectPaths(await findRepositoryRoot(folder)));
  const result = await act({ session, folder }).finally(() => session.close());
  // A subcommand answers under its parent's name, as its errors do.
  const { parent } = command;
  printResult(
    parent?.parent ? parent.name() : command.name(),
    command.optsWithGlobals<{ json?: boolean }>().json === true,
    result,
  );
}
