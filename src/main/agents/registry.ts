import { resolve } from 'node:path';
import which from 'which';
import type { Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import type { Adapter } from './adapter.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { customAdapter } from './custom.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';

const BUILT_IN: Record<string, Adapter> = { claude, codex, gemini, opencode, copilot };

export function agentNames({ agents }: Settings): string[] {
  return [...new Set([...Object.keys(BUILT_IN), ...Object.keys(agents)])];
}

export function adapterFor(name: string, settings: Settings): Adapter {
  const custom = Object.hasOwn(settings.agents, name) ? settings.agents[name] : undefined;
  const adapter = custom ? customAdapter(custom) : Object.hasOwn(BUILT_IN, name) && BUILT_IN[name];
  if (adapter) return adapter;
  throw new UserError(
    'missing_agent',
    `There is no agent named "${name}". Use one of ${agentNames(settings).join(', ')}, ` +
      'or define it under `agents` in .espalier/config.yaml.',
  );
}

/** `cwd` is where a program with a relative path is looked for. */
export async function isInstalled({ program }: Adapter, cwd: string): Promise<boolean> {
  return (await which(program.includes('/') ? resolve(cwd, program) : program, { nothrow: true })) !== null;
}

export async function requireAgent(name: string, settings: Settings, cwd: string): Promise<Adapter> {
  const adapter = adapterFor(name, settings);
  if (await isInstalled(adapter, cwd)) return adapter;
  throw new UserError(
    'missing_agent',
    `The agent "${name}" needs the program \`${adapter.program}\`, which was not found or is not executable. ` +
      'Install it, or choose another agent under `roles` in .espalier/config.yaml.',
  );
}

export async function installedAgents(settings: Settings, root: string): Promise<string[]> {
  const names = agentNames(settings);
  const installed = await Promise.all(names.map((name) => isInstalled(adapterFor(name, settings), root)));
  return names.filter((_name, index) => installed[index]);
}
