export interface CommandRuling {
  decision: 'allow' | 'ask' | 'deny';
  reason: string;
}

/** A command that an agent tried and the policy did not let run. */
export interface Denial extends CommandRuling {
  decision: 'ask' | 'deny';
  /** The name of its lane. */
  lane: string;
  task: string | null;
  command: string;
  at: number;
}

/** What the sandbox lets through besides its defaults. */
export interface Grants {
  read: string[];
  write: string[];
  /** Names of variables. */
  env: string[];
  /** Whether the setup command gets the user's package registry credentials. */
  registries: boolean;
}

export const NO_GRANTS: Grants = { read: [], write: [], env: [], registries: false };

export function addGrants(first: Grants, second: Partial<Grants>): Grants {
  const both = (key: 'read' | 'write' | 'env'): string[] => [...new Set([...first[key], ...(second[key] ?? [])])];
  return {
    read: both('read'),
    write: both('write'),
    env: both('env'),
    registries: first.registries || second.registries === true,
  };
}

/** One phrase for each, to follow "may". */
export function describeGrants({ read = [], write = [], env = [], registries }: Partial<Grants>): string[] {
  return [
    ...read.map((path) => `read ${path}`),
    ...write.map((path) => `write to ${path}`),
    ...env.map((name) => `see the variable ${name}`),
    ...(registries ? ['use your package registry credentials, in setup only'] : []),
  ];
}

/** Whether new runs are sandboxed, and if not, why and what to do. */
export type SandboxState = { on: true; tool: string } | { on: false; why: string; remedy: string };

/** One line of `espalier doctor`. */
export interface Diagnosis {
  name: string;
  ok: boolean;
  detail: string;
  remedy: string | null;
}
