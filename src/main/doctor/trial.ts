// Runs real commands in the sandbox that a lane would get, to prove that what agents need works there.
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Settings } from '#shared/config';
import type { Diagnosis } from '#shared/guard';
import { type Launch, launch } from '../guard/launch.ts';
import { sandboxFolders } from '../guard/sandbox/lane-home.ts';
import type { Confinement } from '../guard/sandbox/policy.ts';
import type { Project } from '../lanes/lane.ts';
import { claimPorts, releasePorts } from '../lanes/ports.ts';
import { newId } from '../support/ids.ts';
import { readEvents, readTail } from '../terminals/logs.ts';

const TRIAL_SECONDS = 60;
const OUTPUT_BYTES = 600;
const REPORT_IT =
  'Look for a security tool or a firewall that blocks it. `sandbox: off` in .espalier/config.yaml runs without.';

// Run by our own Node, since the user's may be anywhere. It prints the name of each thing that worked.
const PROBE = `
const fs = require('node:fs');
const { OUTSIDE, HOOK_URL, ESPALIER_HOOK_TOKEN, ESPALIER_PORT } = process.env;
const prove = async (name, attempt) => { try { await attempt(); console.log('proved ' + name); } catch (error) { console.log(error.message); } };
prove('write', () => fs.writeFileSync('inside', ''));
prove('escape', () => fs.writeFileSync(OUTSIDE, ''));
prove('call', () => fetch(HOOK_URL, { method: 'POST', body: '{}', headers: { authorization: 'Bearer ' + ESPALIER_HOOK_TOKEN } }));
prove('port', () => new Promise((resolve, reject) => {
  const server = require('node:net').createServer().on('error', reject).listen(ESPALIER_PORT, '127.0.0.1', () => server.close(resolve));
}));`;

export interface Trial {
  project: Project;
  settings: Settings;
  lane: Confinement['lane'];
  port: number;
}

/** Gives `attempt` an empty lane, which is sandboxed if the settings are. */
export async function inTrial<Result>(
  project: Project,
  settings: Settings,
  attempt: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const id = newId('doctor-');
  const { folder } = sandboxFolders(project.paths, id);
  const lane = { id, path: join(folder, 'lane') };
  await mkdir(lane.path, { recursive: true });
  const port = await claimPorts(project.paths.ports, lane.path);
  try {
    return await attempt({ project, settings, lane, port });
  } finally {
    await releasePorts(project.paths.ports, port, lane.path);
    await rm(folder, { recursive: true, force: true });
  }
}

export async function probeSandbox(trial: Trial): Promise<Diagnosis[]> {
  const outside = join(dirname(trial.lane.path), 'outside');
  const hookToken = newId('', 24);
  const hookUrl = `${await trial.project.terminals.hookUrl()}/doctor`;
  const env = { ELECTRON_RUN_AS_NODE: '1', OUTSIDE: outside, HOOK_URL: hookUrl, ESPALIER_HOOK_TOKEN: hookToken };
  const runtime = dirname(process.platform === 'darwin' ? dirname(process.execPath) : process.execPath);
  const own: Confinement['own'] = { mounts: [{ path: runtime, access: 'read' }] };
  const { output, hooked } = await runInTrial(trial, own, { command: [process.execPath, '-e', PROBE], env, hookToken });

  const result = (name: string, ok: boolean, detail: string): Diagnosis =>
    ok
      ? { name, ok, detail, remedy: null }
      : { name, ok, detail: `This did not hold: ${detail}. It printed: ${output}`, remedy: REPORT_IT };
  const wrote = existsSync(join(trial.lane.path, 'inside')) && !existsSync(outside);
  return [
    result('write', wrote, 'A write in the lane works, and one outside it does not'),
    result('hook', hooked, 'A hook reaches Espalier from inside'),
    result('port', output.includes('proved port'), 'A server can listen on the lane’s port'),
  ];
}

export async function runInTrial(
  { project, settings, lane, port }: Trial,
  own: Confinement['own'],
  request: Pick<Launch, 'command' | 'env' | 'hookToken'>,
): Promise<{ ok: boolean; output: string; hooked: boolean }> {
  const { paths, terminals } = project;
  const id = newId('t', 6);
  const grants = { ...settings.sandbox.grants, registries: false };
  const confinement: Confinement = {
    paths,
    commonDir: await project.commonDir(),
    gitConfig: await project.gitConfig(),
    lane,
    laneAccess: 'write',
    caches: 'agents',
    grants,
    own,
  };
  await launch(terminals, {
    ...request,
    id,
    purpose: 'check',
    cwd: lane.path,
    port,
    timeoutSeconds: TRIAL_SECONDS,
    confinement: settings.sandbox.enabled ? confinement : null,
  });
  const exit = await terminals.exit(id, new AbortController().signal);

  const { log, events } = terminals.files(id);
  const hooked = readEvents(events, 0).events.some(({ type }) => type === 'hook');
  const output = readTail(log, OUTPUT_BYTES);
  await Promise.all([log, events].map((file) => rm(file, { force: true })));
  return { ok: exit?.code === 0, output, hooked };
}
