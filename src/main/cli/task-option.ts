import { Option } from 'commander';

export function taskOption(): Option {
  return new Option('--task <id>', 'one task or hypothesis (default: the whole run)');
}
