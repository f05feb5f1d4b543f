import type { Adapter } from './adapter.ts';

/** Any command. It reads its job from the `ESPALIER_*` variables, and exit code 0 ends its turn. */
export function customAdapter([program = '', ...args]: string[]): Adapter {
  return { program, arguments: () => args };
}
