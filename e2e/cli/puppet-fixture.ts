import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { APP_ROOT } from '../support/project.ts';
import { callsOf, createProject } from './fixture.ts';

/** A project whose worker, `claude`, is `support/puppet.js`. */
export async function createPuppetProject(
  behaviour: string,
  { worker = 'claude', ...config }: Record<string, unknown> = {},
) {
  const project = await createProject({
    behaviour,
    config: { roles: { lead: 'first', worker, adviser: 'second' }, timeouts: { start: '10m' }, ...config },
  });
  const bin = join(project.folder, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(bin, 'claude'), readFileSync(join(APP_ROOT, 'e2e', 'support', 'puppet.js')), { mode: 0o755 });
  project.env.PATH = [bin, project.env.PATH].join(delimiter);
  return { project, turns: () => callsOf(project, 'puppet') };
}
