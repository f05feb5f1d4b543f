import type { Settings } from '#shared/config';
import { addGrants, type SandboxState } from '#shared/guard';
import { findSandbox } from '../guard/sandbox/availability.ts';
import type { Store } from '../store/open.ts';
import { savedGrants } from './grants.ts';

/** Whether a run started now would be sandboxed. */
export async function sandboxState({ sandbox }: Settings): Promise<SandboxState> {
  if (sandbox.enabled) return findSandbox();
  return { on: false, why: 'It is turned off in .espalier/config.yaml.', remedy: 'Remove `sandbox: off` there.' };
}

/** The settings as a run keeps them: with what this machine can do, and what the user has granted. */
export async function withSandbox(store: Store, settings: Settings): Promise<Settings> {
  const { on } = await sandboxState(settings);
  return {
    ...settings,
    sandbox: { enabled: on, grants: addGrants(settings.sandbox.grants, savedGrants(store)), declined: [] },
  };
}
