// The options that choose a run's agents and its budget.
import { type Command, InvalidArgumentError } from 'commander';
import { type Assignment, type Budget, ROLES } from '#shared/config';
import type { Roles } from '#shared/team';

export interface TeamOptions {
  overrides?: Roles;
  budget?: Budget;
}

const MULTIPLES: Record<string, number> = { '': 1, k: 1e3, m: 1e6, b: 1e9 };

export function withRoleOptions(command: Command): Command {
  for (const role of ROLES) command.option(`--${role} <agent[:model]>`, `the ${role} of this run`, parseAssignment);
  return command;
}

export function withTeamOptions(command: Command): Command {
  const help = 'stop and ask at, say, 5usd, 2m tokens, "20 jobs, 5 usd", or none';
  return withRoleOptions(command)
    .option('--budget <limits>', help, parseBudget)
    .hook('preAction', () => {
      const chosen = Object.entries(command.opts()).filter(([name]) => ROLES.some((role) => role === name));
      command.setOptionValue('overrides', Object.fromEntries(chosen));
    });
}

/** Split at the first colon, since a model's name may hold more. */
export function parseAssignment(text: string): Assignment {
  const [, agent, model] = /^\s*([^:]*[^:\s])\s*(?::\s*(\S.*?))?\s*$/.exec(text) ?? [];
  if (!agent) throw new InvalidArgumentError('Write an agent, or an agent and a model, such as claude:opus.');
  return model ? { agent, model } : { agent };
}

export function parseBudget(text: string, earlier: Budget = {}): Budget {
  if (text.trim().toLowerCase() === 'none') return {};
  const budget = { ...earlier };
  for (const part of text.toLowerCase().split(',')) {
    const written = part.trim().replace(/^\$(.*)/, '$1usd');
    const [, digits, multiple = '', unit] = /^(\d+(?:\.\d+)?) *([kmb]?) *(usd|token|job)s?$/.exec(written) ?? [];
    const amount = Number(digits) * (MULTIPLES[multiple] ?? 1);
    if (!(amount > 0)) {
      throw new InvalidArgumentError(
        'Write each limit as an amount above 0 and its unit: 5usd, "2m tokens" or 20jobs.',
      );
    }
    budget[unit === 'usd' ? 'usd' : unit === 'job' ? 'jobs' : 'tokens'] = amount;
  }
  return budget;
}
