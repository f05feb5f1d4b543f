import { errorMessage, UserError } from '#shared/errors';
import type { SignIn, Tracker } from '#shared/forge';
import { connectGitHub, findServers, forgetSessions, readViewer } from './github/connect.ts';
import { connectLinear, linearApi, readLinearViewer } from './linear/connect.ts';
import type { ForgeProject } from './remotes.ts';
import type { Token } from './token.ts';
import { forgetToken, requireCipher, saveToken } from './vault.ts';

interface Service {
  host: string;
  /** Whose a token is. */
  identify: (token: Token) => Promise<string>;
  /** The token in force. */
  findToken: () => Promise<Token>;
}

export async function readSignIn(project: ForgeProject, tracker: Tracker): Promise<SignIn> {
  const state: SignIn = { host: null, account: null, source: null, problem: null };
  try {
    const service = await findService(project, tracker);
    state.host = service.host;
    const token = await service.findToken();
    state.source = token.source;
    state.account = await service.identify(token);
  } catch (error) {
    state.problem = errorMessage(error);
  }
  return state;
}

export async function signIn(
  project: ForgeProject,
  tracker: Tracker,
  token: string,
  shownHost?: string,
): Promise<void> {
  const { host, identify } = await findService(project, tracker);
  if (shownHost && shownHost !== host) {
    throw new UserError(
      'bad_input',
      `This project's token would go to ${host}, not to ${shownHost}, so it was not sent.`,
    );
  }
  requireCipher();
  await identify({ value: token, source: 'typed' });
  saveToken(project.paths.home, host, token);
  forgetSessions();
}

export async function signOut(project: ForgeProject, tracker: Tracker): Promise<void> {
  forgetToken(project.paths.home, (await findService(project, tracker)).host);
  forgetSessions();
}

async function findService(project: ForgeProject, tracker: Tracker): Promise<Service> {
  if (tracker === 'linear') {
    const api = await linearApi();
    return {
      host: api.host,
      identify: (token) => readLinearViewer({ api, token }),
      findToken: async () => (await connectLinear(project.paths.home)).token,
    };
  }
  const connecting = connectGitHub(project);
  const { server } = await connecting.catch(async () => (await findServers(project)).candidates[0]);
  const { createClient } = await import('./github/client.ts');
  return {
    host: server.host,
    identify: async (token) =>
      readViewer(token.source === 'typed' ? { client: createClient(server, token, () => {}) } : await connecting),
    findToken: async () => (await connecting).token,
  };
}
