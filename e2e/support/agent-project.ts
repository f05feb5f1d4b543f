// A test project whose agents are real CLIs, with dummy keys and no network but a scripted model.
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import which from 'which';
import { claude } from './clis/claude.ts';
import type { Cli } from './clis/cli.ts';
import { play, readTurn, type Script } from './model/script.ts';
import { ModelServer } from './model/server.ts';
import { openNamespace } from './namespace.ts';
import { APP_ROOT, type ProjectOptions, TestProject } from './project.ts';
import { withoutAgents } from './sealed.ts';

export interface AgentOptions extends Pick<ProjectOptions, 'files' | 'config' | 'behaviour'> {
  /** The CLIs to install. The first has every role, unless `config` says otherwise. */
  clis?: Cli[];
  script?: Script;
  /** Whether the user has answered each CLI's own question about the repository. */
  trustedByCli?: boolean;
}

export type AgentProject = Awaited<ReturnType<typeof createAgentProject>>;

const INSTALLED = join(APP_ROOT, 'e2e', 'agent-clis', 'node_modules', '.bin');

export async function createAgentProject(options: AgentOptions = {}) {
  const { clis = [claude], script = {}, trustedByCli = true, config, ...rest } = options;
  const programs = {
    ...Object.fromEntries(clis.map(({ name }) => [name, realpathSync(join(INSTALLED, name))])),
    node: which.sync('node'),
    git: which.sync('git'),
  };
  const [{ name: first }] = clis;
  const roles = { lead: first, worker: first, adviser: first };
  // A start that is slow on a loaded machine must not be taken for a dialog.
  const timeouts = { start: '10m' };
  const project = await TestProject.create({ ...rest, config: { roles, timeouts, ...config } });

  // The machine's own PATH may lead to agent CLIs of its own.
  const bin = join(project.folder, 'bin');
  mkdirSync(bin);
  for (const [name, path] of Object.entries(programs)) symlinkSync(path, join(bin, name));
  project.env.PATH = [bin, withoutAgents('/usr/bin:/bin', project.folder)].join(delimiter);

  const socket = join(project.folder, 'model');
  const model = new ModelServer(clis, (request) => play(script, request));
  await model.listen(socket);
  const namespace = await openNamespace(socket, project.env);
  project.prefix = namespace.enter;

  const { root, folder } = project;
  for (const cli of clis) {
    const setting = { url: `${namespace.url}/${cli.name}`, root, folder, trusted: trustedByCli };
    Object.assign(project.env, cli.env(setting));
    for (const [path, text] of Object.entries(cli.settings(setting))) {
      mkdirSync(dirname(join(project.home, path)), { recursive: true });
      writeFileSync(join(project.home, path), text);
    }
  }

  const isAgent = (command: string) =>
    clis.some(({ name }) => new RegExp(`^(\\S*node )?(\\S*/)?${name} `).test(command));
  return {
    project,
    /** The window must be launched with this, so that it and its agents are in the namespace too. */
    windowPrefix: [programs.node, join(import.meta.dirname, 'namespace-window.js'), ...namespace.enter],
    /** Each request that the model has had, oldest first. */
    requests: () => model.requests.map(readTurn),
    /** Each turn's first request. */
    turns: () => model.requests.map(readTurn).filter(({ replies }) => replies === 0),
    agents: () => project.processes().filter(({ command }) => isAgent(command)),
    dispose() {
      namespace.close();
      model.close();
      project.dispose();
    },
  };
}
