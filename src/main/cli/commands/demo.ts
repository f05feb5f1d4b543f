import { Command } from 'commander';
import { openWindow } from './open.ts';

export const demo: Command = new Command('demo')
  .description('open a sample repository with a scripted agent')
  .action((_options: unknown, command: Command) => openWindow(command, ['--demo']));
