// The demo is an ordinary project with a custom agent, driven through the ordinary API.
import { cp, mkdir, mkdtemp, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { Api } from '#shared/api';
import type { RunSummary } from '#shared/run';
import { initRepository } from '../git/init.ts';
import { dataHome } from '../support/paths.ts';
import { readTypedFile } from '../support/typed-file.ts';

const SAMPLE: string = join(import.meta.dirname, '..', '..', 'resources', 'demo');
const REQUEST = 'Let customers export their invoices as CSV, with totals that match the ledger';

/** A new sample repository each time. Returns its root. */
export async function createDemoRepository(): Promise<string> {
  const demos = join(dataHome(), 'demos');
  await mkdir(demos, { recursive: true });
  const root = join(await mkdtemp(join(demos, 'demo-')), 'billing-demo');
  await cp(SAMPLE, root, { recursive: true });
  await initRepository(root, 'Add the ledger');
  return realpath(root);
}

export async function startDemoRun(api: Api): Promise<RunSummary> {
  // Its commands are our own.
  await api.trust(await api.settings());
  return api.startPlan({ request: REQUEST });
}

export async function startDemoLab(api: Api): Promise<RunSummary> {
  await api.trust(await api.settings());
  return api.startLab({ lab: await readTypedFile(join(SAMPLE, 'lab.yaml'), 'bad_input') });
}
