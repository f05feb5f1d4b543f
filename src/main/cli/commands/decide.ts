import { Command } from 'commander';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';

export const decide: Command = new Command('decide')
  .description('answer a dossier; the run goes on')
  .argument('<dossier>')
  .argument('<option>')
  .option('--note <text>', 'what the agent or the record should know')
  .action((dossier: string, option: string, { note }: { note?: string }, command: Command) =>
    withProject(command, ({ session }) => follow(session, (api) => api.decide({ dossier, option, note }))),
  );
