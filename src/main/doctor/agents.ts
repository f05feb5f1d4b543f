// Starts the agent CLIs as a lane would, to see which version each is and whether it is signed in.
import type { Diagnosis } from '#shared/guard';
import type { AgentHealth } from '#shared/team';
import { headline } from '#shared/text';
import type { Adapter, Product } from '../agents/adapter.ts';
import { agentAccess, seedHome } from '../agents/home.ts';
import { adapterFor, lacksLogin } from '../agents/registry.ts';
import { noteLogin } from '../settings/team.ts';
import { runInTrial, type Trial } from './trial.ts';

/** Null for a custom agent, whose command is never run but for a job. */
export async function tryAgent(trial: Trial, name: string): Promise<AgentHealth | null> {
  const adapter = adapterFor(name, trial.settings);
  const { program, product } = adapter;
  if (!product) return null;
  const { ok, output } = await runAgent(trial, adapter, ['--version']);
  if (!ok) {
    const version = `${product.title} does not start${where(trial)}: ${headline(output, 200) || 'it printed nothing'}`;
    const remedy =
      `Check that \`${program} --version\` works in your terminal. If it does, grant its folders under \`sandbox\` ` +
      `in .espalier/config.yaml. If not, install it again: \`${product.install}\``;
    return { name, ok, version, isSignedIn: null, remedy };
  }
  const { version, remedy } = compareVersion(product, /\d+(\.\d+){1,3}/.exec(output)?.[0]);
  const login = await tryLogin(trial, name);
  const signIn = lacksLogin(name, trial.settings)
    ? `No login was found for it${where(trial)}, so it gets no role by default. Sign in with \`${product.signIn}\`.`
    : login?.remedy;
  return { name, ok: login?.ok ?? true, version, isSignedIn: login?.ok ?? null, remedy: signIn ?? remedy };
}

/** Null for an agent that has no way to say. */
export async function tryLogin(trial: Trial, name: string): Promise<Diagnosis | null> {
  const adapter = adapterFor(name, trial.settings);
  const { program, home, product } = adapter;
  if (!home.loginCheck) return null;
  const { ok } = await runAgent(trial, adapter, home.loginCheck);
  noteLogin(trial.project.store, name, ok);
  const remedy =
    `Run \`${program}\` once and sign in, or \`${product?.signIn}\`. ` +
    'If its login needs other files or variables, grant them under `sandbox` in .espalier/config.yaml.';
  return { name: `${name} login`, ok, detail: describeLogin(trial, ok), remedy: ok ? null : remedy };
}

export function describeLogin(trial: Trial, isSignedIn: boolean): string {
  return `${isSignedIn ? 'Signed' : 'Not signed'} in${where(trial) && ','}${where(trial)}`;
}

function where({ settings }: Trial): string {
  return settings.sandbox.enabled ? ' inside the sandbox' : '';
}

async function runAgent(trial: Trial, adapter: Adapter, words: string[]): ReturnType<typeof runInTrial> {
  if (trial.settings.sandbox.enabled) await seedHome(adapter, trial.project, trial.lane);
  return runInTrial(trial, agentAccess(adapter), { command: [adapter.program, ...words] });
}

function compareVersion(product: Product, found: string | undefined): Pick<AgentHealth, 'version' | 'remedy'> {
  const { title, testedVersion: tested, install } = product;
  const name = `${title} ${found ?? 'of an unknown version'}`;
  if (tested === null) return { version: `${name}, untested`, remedy: null };
  if (found === undefined) return { version: `${name}; ${tested} was tested`, remedy: null };
  const order = found.localeCompare(tested, 'en', { numeric: true });
  if (order === 0) return { version: `${name}, the tested version`, remedy: null };
  return {
    version: `${name}, ${order < 0 ? 'older' : 'newer'} than the tested ${tested}`,
    remedy: order < 0 ? `It may lack an option or a hook that Espalier needs. Update it: \`${install}\`` : null,
  };
}
