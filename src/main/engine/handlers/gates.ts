import { readFile } from 'node:fs/promises';
import { UserError } from '#shared/errors';
import { readTrust } from '../../guard/trust.ts';
import { findBrowser } from '../../runs/app/browser.ts';
import { toGateEntry } from '../../runs/gate-entries.ts';
import { describeGates } from '../../settings/describe-gates.ts';
import { loadSettings } from '../../settings/load.ts';
import { listSteps } from '../../store/steps.ts';
import type { Handlers } from './context.ts';

export const gateHandlers: Handlers<'profiles' | 'readScreenshot'> = {
  profiles: async ({ project: { store, paths } }) => {
    const loaded = await loadSettings(store, paths.root);
    return describeGates(paths.root, { ...loaded, ...readTrust(store, loaded.settings) }, await findBrowser());
  },

  readScreenshot: ({ project }, { run, path }) => {
    const screenshots = listSteps(project.store, run).flatMap((step) => toGateEntry(step)?.screenshots ?? []);
    if (!screenshots.some((screenshot) => screenshot.path === path))
      throw new UserError('bad_input', `Run ${run} has no screenshot at ${path}.`);
    return readFile(path, 'base64');
  },
};
