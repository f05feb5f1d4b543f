import { resolve } from 'node:path';
import which from 'which';
import type { Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import type { AgentView } from '#shared/team';
import { adoptLoginShell } from '../support/login-shell.ts';
import type { Adapter, Product } from './adapter.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { customAdapter } from './custom.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import { PRESETS } from './presets.ts';

/** In the order in which they are given roles by default. */
const BUILT_IN: Record<string, Adapter> = { claude, codex, gemini, opencode, copilot };

const KNOWN: Map<string, Adapter> = new Map(Object.entries({ ...BUILT_IN, ...PRESETS }));

function agentNames({ agents }: Settings): string[] {
  return [...new Set([...KNOWN.keys(), ...Object.keys(agents)])];
}

/** Undefined for a custom agent. */
export function productOf(name: string, { agents }: Pick<Settings, 'agents'>): Product | undefined {
  return Object.hasOwn(agents, name) ? undefined : KNOWN.get(name)?.product;
}

export function describeAgent(name: string, settings: Settings): Omit<AgentView, 'isInstalled'> {
  const product = productOf(name, settings);
  if (!product) return { name, title: name, kind: 'custom', install: null, reports: [] };
  const { title, install, reports, testedVersion } = product;
  return { name, title, kind: testedVersion === null ? 'untested' : 'tested', install, reports };
}

export function adapterFor(name: string, settings: Settings): Adapter {
  const custom = Object.hasOwn(settings.agents, name) ? settings.agents[name] : undefined;
  const adapter = custom ? customAdapter(custom) : KNOWN.get(name);
  if (adapter) return adapter;
  throw new UserError(
    'missing_agent',
    `There is no agent named "${name}". Use one of ${agentNames(settings).join(', ')}, ` +
      'or define it under `agents` in .espalier/config.yaml.',
  );
}

export function lacksLogin(agent: string, settings: Settings): boolean {
  try {
    return adapterFor(agent, settings).home.lacksLogin?.(settings.sandbox.enabled) ?? false;
  } catch {
    // Its settings cannot be read, so it could not start either.
    return true;
  }
}

/** `cwd` is where a program with a relative path is looked for. */
async function isInstalled({ program }: Adapter, cwd: string): Promise<boolean> {
  await adoptLoginShell();
  return (await which(program.includes('/') ? resolve(cwd, program) : program, { nothrow: true })) !== null;
}

export async function requireAgent(name: string, settings: Settings, cwd: string): Promise<Adapter> {
  const adapter = adapterFor(name, settings);
  if (await isInstalled(adapter, cwd)) return adapter;
  throw new UserError(
    'missing_agent',
    `The agent "${name}" needs the program \`${adapter.program}\`, which was not found or is not executable. ` +
      `Install it${adapter.product ? ` (\`${adapter.product.install}\`)` : ''}, ` +
      'or choose another agent on the Agents page or under `roles` in .espalier/config.yaml.',
  );
}

export function listAgents(settings: Settings, root: string): Promise<AgentView[]> {
  return Promise.all(
    agentNames(settings).map(async (name) => ({
      ...describeAgent(name, settings),
      isInstalled: await isInstalled(adapterFor(name, settings), root),
    })),
  );
}
