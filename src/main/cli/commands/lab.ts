import { Command } from 'commander';
import type { Api } from '#shared/api';
import type { Autonomy } from '#shared/config';
import { UserError } from '#shared/errors';
import type { WrittenHypothesis } from '#shared/lab';
import type { RunSummary } from '#shared/run';
import { shortSha } from '#shared/text';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { readInputFile } from '../plan-file.ts';
import { followNewRun, type StartOptions, withStartOptions } from '../start.ts';

interface HypothesisOptions {
  id?: string;
  agent?: string;
  model?: string;
}

export const lab: Command = withStartOptions(new Command('lab'))
  .description('race hypotheses in lanes, and rank them by measurement')
  .usage('[options] <file> | --question <text> | <command>')
  .argument('[file]', 'a lab in YAML or JSON')
  .option('--question <text>', 'start from a question alone; the lead proposes the hypotheses')
  .action(
    (file: string | undefined, { question, ...options }: StartOptions & { question?: string }, command: Command) =>
      withProject(command, async ({ session, folder }) => {
        if ((file === undefined) === (question === undefined)) {
          throw new UserError(
            'bad_input',
            'Give one of the two: espalier lab <file>, or espalier lab --question "<text>".',
          );
        }
        const needs = 'A lab needs a `question`.';
        const written = file === undefined ? { question } : await readInputFile(file, folder, 'bad_input', needs);
        return followNewRun(session, options, (api) => api.startLab({ lab: written, ...options }));
      }),
  );

/** Called once `lab` has the program's settings, which these inherit. */
export function addLabCommands(): void {
  withHypothesis(lab.command('add').description('add a hypothesis to a lab').argument('<run>')).action(
    (run: string, text: string, options: HypothesisOptions, command: Command) =>
      change(command, (api) => api.addHypothesis({ run, hypothesis: toHypothesis(text, options) })),
  );

  withHypothesis(aboutOne('fork', 'add a hypothesis that starts from this one’s work')).action(
    (run: string, hypothesis: string, text: string, options: HypothesisOptions, command: Command) =>
      change(command, (api) => api.forkHypothesis({ run, hypothesis, as: toHypothesis(text, options) })),
  );

  aboutOne('cancel', 'end a hypothesis’s agent, and save its work').action(
    (run: string, hypothesis: string, _options: unknown, command: Command) =>
      change(command, (api) => api.cancelHypothesis({ run, hypothesis })),
  );

  aboutOne('retry', 'start a hypothesis again in a new lane')
    .option('--note <text>', 'what its agent should do differently')
    .action((run: string, hypothesis: string, { note }: { note?: string }, command: Command) =>
      change(command, (api) => api.retryHypothesis({ run, hypothesis, note })),
    );

  aboutOne('keep', 'make a branch of a hypothesis’s work')
    .option('--branch <name>', 'default: espalier/<question>-<hypothesis>')
    .action((run: string, hypothesis: string, { branch }: { branch?: string }, command: Command) =>
      withProject(command, async ({ session }) => {
        const kept = await session.use((api) => api.keepHypothesis({ run, hypothesis, branch }));
        const text = `Kept as ${kept.branch} (${shortSha(kept.commit)}). Review it and merge it yourself.`;
        return { data: kept, text };
      }),
    );

  aboutOne('continue', 'start a plan run from a hypothesis’s work')
    .argument('[request]', 'what is left to do (default: make it ready to merge)')
    .action((run: string, hypothesis: string, request: string | undefined, _options: unknown, command: Command) => {
      const { autonomy } = command.optsWithGlobals<{ autonomy?: Autonomy }>();
      return change(command, (api) => api.continueHypothesis({ run, hypothesis, request, autonomy }));
    });
}

function aboutOne(name: string, description: string): Command {
  return lab.command(name).description(description).argument('<run>').argument('<hypothesis>', 'its id');
}

function withHypothesis(command: Command): Command {
  return command
    .argument('<text>', 'the new hypothesis')
    .option('--id <id>', 'default: made from the text')
    .option('--agent <name>', 'the agent to test it')
    .option('--model <name>', 'that agent’s model');
}

function toHypothesis(text: string, { id, agent, model }: HypothesisOptions): WrittenHypothesis {
  return { id, text, model, agent: agent === undefined ? undefined : { agent } };
}

function change(command: Command, act: (api: Api) => Promise<RunSummary>): Promise<void> {
  return withProject(command, ({ session }) => follow(session, act));
}
