import { Command, Option } from 'commander';
import type { Choice, Deed, Reading } from '#shared/api/router';
import { UserError } from '#shared/errors';
import { describeRoute, type Mode, MODES, type Size, SIZES } from '#shared/request';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { EXIT, printProgress, type Result } from '../output.ts';
import { liftOverrides, setOverride } from '../overrides.ts';
import { readPlanFile } from '../plan-file.ts';
import { prompt } from '../prompt.ts';
import type { Session } from '../session.ts';
import { followNewRun, type StartOptions, withStartOptions } from '../start.ts';
import { describeProject } from './status.ts';

interface Options extends StartOptions {
  plan?: string;
  parent?: string;
  as?: Mode;
  size?: Size;
  answer?: string;
  yes?: boolean;
}

export const run: Command = withStartOptions(new Command('run'))
  .description('do what a request asks for, or start a run from a plan file')
  .argument('[request]', 'in your own words: English, Japanese or Chinese')
  .option('--plan <file>', 'a plan in YAML or JSON, instead of one from the lead')
  .option('--parent <task>', 'make its task a child of this one')
  .addOption(new Option('--as <mode>', 'read the request this way').choices(MODES).conflicts('plan'))
  .addOption(new Option('--size <size>', 'how much ceremony it gets').choices(SIZES).conflicts('plan'))
  .option('--answer <choice>', 'the answer to the question that the request earns')
  .option('--yes', 'confirm an override that weakens anything')
  .action((request: string | undefined, { plan: file, ...options }: Options, command: Command) =>
    withProject(command, async ({ session, folder }) => {
      if (file !== undefined) {
        const plan = await readPlanFile(file, folder);
        return followNewRun(session, options, (api) => api.startPlan({ request, plan, ...options }));
      }
      if (request?.trim()) return answerRequest(session, request, options);
      throw new UserError('bad_input', 'Say what to do: espalier run "<request>", or espalier run --plan <file>.');
    }),
  );

async function answerRequest(session: Session, request: string, options: Options): Promise<Result> {
  const read = await session.use((api) => api.readRequest({ request, mode: options.as }));
  const reading = { ...read, size: options.size ?? read.size };
  const { obstacle, question, choices } = reading;
  printProgress(`Read as ${describeRoute(reading)}. --as <mode> reads it another way.`);
  if (choices.length === 0) throw new UserError('bad_input', obstacle ?? '');

  const choice = question === null ? choices[0] : await choose(reading, options.answer);
  if (choice === null) return unanswered(reading);
  if (!choice) return { data: { run: null }, text: 'Nothing was done.', exitCode: EXIT.failed };
  if (choice.deed.type !== 'plan') printProgress(`${choice.label}.`);
  return carryOut(session, choice.deed, request, reading, options);
}

/** Null when nobody can be asked, and undefined when the user picks none. */
async function choose({ obstacle, question, choices }: Reading, given?: string): Promise<Choice | null | undefined> {
  if (given !== undefined) {
    const choice = choices.find(({ id }) => id === given.toLowerCase());
    if (choice) return choice;
    throw new UserError(
      'bad_input',
      `"${given}" is no answer. Choose one of ${choices.map(({ id }) => id).join(', ')}.`,
    );
  }
  const listed = choices.map(({ label }, index) => `  ${index + 1}. ${label}`);
  const answer = await prompt(
    [obstacle, question, ...listed, 'Number, or n for none [1]: '].filter(Boolean).join('\n'),
  );
  return answer === null ? null : choices[Number(answer || 1) - 1];
}

function unanswered({ choices, ...reading }: Reading): Result {
  const listed = choices.map(({ id, label }) => `  --answer ${id}  ${label}`);
  return {
    data: { ...reading, choices: choices.map(({ id, label }) => ({ id, label })) },
    text: [reading.obstacle, reading.question, ...listed].filter(Boolean).join('\n'),
    exitCode: EXIT.waiting,
  };
}

function carryOut(session: Session, deed: Deed, request: string, reading: Reading, options: Options): Promise<Result> {
  switch (deed.type) {
    case 'plan': {
      const { size, language } = reading;
      const stance = reading.mode === 'normal' ? reading.stance : undefined;
      return followNewRun(session, options, (api) => api.startPlan({ ...options, request, size, language, stance }));
    }
    case 'lab':
      return followNewRun(session, options, (api) => api.startLab({ ...options, lab: { question: request } }));
    case 'babysit':
      return follow(session, (api) => api.startBabysit({ pull: deed.pull, until: 'ready' }));
    case 'resume':
      return follow(session, (api) => api.resume({ run: deed.run }));
    case 'status':
      return describeProject(session);
    case 'override':
      return setOverride(session, deed.override, options.yes);
    case 'lift':
      return liftOverrides(session, deed.ids);
  }
}
