import { text as readAll } from 'node:stream/consumers';
import { Argument, Command } from 'commander';
import { UserError } from '#shared/errors';
import { describeSignIn, type SignIn, type Tracker, TRACKER_NAMES, TRACKERS } from '#shared/forge';
import { withProject } from '../action.ts';
import type { Result } from '../output.ts';

export const signIn: Command = new Command('sign-in')
  .description('show who you are on GitHub and Linear, or save a token')
  .addArgument(new Argument('[tracker]').choices(TRACKERS))
  .option('--with-token', 'read a token from standard input; the project’s window must be open')
  .option('--host <host>', 'with --with-token: the host that the token is for (default: github.com)')
  .action((named: Tracker | undefined, options: { withToken?: boolean; host?: string }, command: Command) =>
    withProject(command, async ({ session }) => {
      if (!options.withToken) {
        const trackers = named ? [named] : TRACKERS;
        const read = (tracker: Tracker): Promise<[Tracker, SignIn]> =>
          session.use(async (api) => [tracker, await api.signInStatus({ tracker })]);
        return describe(await Promise.all(trackers.map(read)));
      }
      if (!named || process.stdin.isTTY) {
        throw new UserError(
          'bad_input',
          'Name the tracker, and pipe the token in: espalier sign-in github --with-token < file',
        );
      }
      const token = await readAll(process.stdin);
      // The remote decides where the token goes, so any host but the usual one has to be named.
      const host = options.host ?? (named === 'github' ? 'github.com' : undefined);
      return describe([[named, await session.use((api) => api.signIn({ tracker: named, token, host }))]]);
    }),
  );

export const signOut: Command = new Command('sign-out')
  .description('forget a saved token')
  .addArgument(new Argument('<tracker>').choices(TRACKERS))
  .action((tracker: Tracker, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) =>
      describe([[tracker, await session.use((api) => api.signOut({ tracker }))]]),
    ),
  );

function describe(states: [Tracker, SignIn][]): Result {
  const lines = states.map(
    ([tracker, state]) => `${TRACKER_NAMES[tracker]}: ${state.problem ?? describeSignIn(state)}`,
  );
  return { data: Object.fromEntries(states), text: lines.join('\n') };
}
