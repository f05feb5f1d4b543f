// A test project whose agent is the real Claude Code, with a dummy key and no network but a scripted model.
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';
import { openNamespace } from './claude-network.ts';
import { play, readTurn, type Script } from './claude-script.ts';
import { ModelServer } from './model-server.ts';
import { APP_ROOT, type ProjectOptions, TestProject } from './project.ts';

export interface ClaudeOptions extends Pick<ProjectOptions, 'files' | 'config'> {
  script?: Script;
  /** Whether the user has answered Claude Code's own question about the repository. */
  trustedByClaude?: boolean;
}

export async function createClaudeProject({ script = {}, trustedByClaude = true, files, config }: ClaudeOptions = {}) {
  const programs = {
    claude: realpathSync(join(APP_ROOT, 'e2e', 'agent-clis', 'node_modules', '.bin', 'claude')),
    node: which.sync('node'),
    git: which.sync('git'),
  };
  const roles = { lead: 'claude', worker: 'claude', adviser: 'claude' };
  const project = await TestProject.create({ files, config: { roles, ...config } });

  // The machine's own PATH may lead to a Claude Code of its own.
  const bin = join(project.folder, 'bin');
  mkdirSync(bin);
  for (const [name, path] of Object.entries(programs)) symlinkSync(path, join(bin, name));
  project.env.PATH = [bin, '/usr/bin', '/bin'].join(delimiter);

  const projects = trustedByClaude ? { [project.root]: { hasTrustDialogAccepted: true } } : {};
  writeFileSync(join(project.home, '.claude.json'), JSON.stringify({ hasCompletedOnboarding: true, projects }));

  const socket = join(project.folder, 'model');
  const model = new ModelServer((conversation) => play(script, conversation));
  await model.listen(socket);
  const namespace = await openNamespace(socket, project.env);
  project.prefix = namespace.enter;
  Object.assign(project.env, {
    ANTHROPIC_BASE_URL: namespace.url,
    ANTHROPIC_AUTH_TOKEN: 'dummy',
    CLAUDE_CODE_MAX_RETRIES: '0',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_TMPDIR: project.folder,
  });

  return {
    project,
    /** The window must be launched with this, so that it and its agents are in the namespace too. */
    windowPrefix: [programs.node, join(import.meta.dirname, 'claude-window.js'), ...namespace.enter],
    /** Each request that the model has had, oldest first. */
    requests: () => model.requests.map(readTurn),
    /** Each turn's first request. */
    turns: () => model.requests.map(readTurn).filter(({ replies }) => replies === 0),
    agents: () => project.processes().filter(({ command }) => command.startsWith('claude ')),
    dispose() {
      namespace.close();
      model.close();
      project.dispose();
    },
  };
}
