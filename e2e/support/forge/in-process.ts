// For Vitest: a checkout with a GitHub server, and this process in that checkout's environment until the test ends.
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { configReader } from '../../../src/main/git/config.ts';
import { type ProjectOptions, TestProject } from '../project.ts';
import { GitHubServer } from './github.ts';

export async function withGitHub(options: ProjectOptions = {}) {
  const checkout = await TestProject.create({ config: null, trusted: false, ...options });
  const server = await GitHubServer.for(checkout);
  for (const name of Object.keys({ ...process.env, ...checkout.env })) vi.stubEnv(name, checkout.env[name]);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    checkout.dispose();
    server.close();
  });
  const { root, data } = checkout;
  const project = { paths: { root, home: data }, gitConfig: configReader(root, async () => join(root, '.git')) };
  return { checkout, server, project };
}
