import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Settings } from '#shared/config';
import type { Adapter } from './adapter.ts';

// EX_TEMPFAIL of sysexits.h.
const TRY_LATER = 75;

/** Any command. It reads its job from the `ESPALIER_*` variables, and exit code 0 ends its turn. */
export function customAdapter({ command, env = [] }: Settings['agents'][string]): Adapter {
  const [program = '', ...args] = command;
  // The user has accepted this command, so the files that it names may be read.
  const isFile = (word: string): boolean =>
    isAbsolute(word) && statSync(word, { throwIfNoEntry: false })?.isFile() === true;
  return {
    program,
    launch: () => ({ arguments: args }),
    isRateLimit: (code) => code === TRY_LATER,
    home: {
      admits: (variable) => env.includes(variable),
      mounts: () => command.filter(isFile).map((path) => ({ path, access: 'read' })),
    },
  };
}
