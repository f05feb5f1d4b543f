import type { ReactNode } from 'react';
import { type Budget, describeAssignment } from '#shared/config';
import { agentsOf, budgetGaps, type TeamView } from '#shared/team';
import { describeBudget } from '#shared/usage';
import { runCommand } from '../../app/commands.ts';
import { TextField } from '../../ui/form.tsx';
import { type Draft, editDraft, useDraft } from './store.ts';

const UNITS = [
  { unit: 'usd', label: 'US dollars' },
  { unit: 'tokens', label: 'Tokens' },
  { unit: 'jobs', label: 'Jobs' },
] as const;

/** The project's budget, until the user types over it. The engine refuses an amount that is no number. */
export function budgetOf({ budget: typed }: Draft, standing: Budget = {}): Budget {
  const amounts = UNITS.map(({ unit }) => [unit, typed[unit]?.trim() ?? standing[unit]]);
  return Object.fromEntries(amounts.filter(([, amount]) => amount));
}

export function TeamFields({ view, standing }: { view?: TeamView; standing?: Budget }): ReactNode {
  const draft = useDraft();
  const budget = budgetOf(draft, standing);
  const { team, agents = [] } = view ?? {};
  const members = agents.filter(({ name }) => team && agentsOf(team).includes(name));
  const roles = (['lead', 'worker', 'adviser'] as const).flatMap((role) => {
    const isUntested = agents.find(({ name }) => name === team?.[role].agent)?.kind === 'untested';
    return team ? `${role}: ${describeAssignment(team[role])}${isUntested ? ' (untested)' : ''}` : [];
  });
  const limits = describeBudget(
    Object.fromEntries(Object.entries(budget).map(([unit, amount]) => [unit, Number(amount)])),
  );
  return (
    <div className="flex flex-col gap-1.5 text-xs text-dim">
      <p>
        <span className="font-semibold">Team</span> {view ? roles.join(', ') : 'Looking for agents…'}{' '}
        <button type="button" className="link" onClick={() => runCommand('agents')}>
          Choose agents
        </button>
      </p>
      {/* In a low window it would open behind the form's buttons. */}
      <details onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: 'center' })}>
        <summary>
          <span className="font-semibold">Budget</span> {limits || 'none'}
        </summary>
        <div className="my-1.5 grid grid-cols-3 gap-3 text-[13px] text-text">
          {UNITS.map(({ unit, label }) => (
            <TextField
              key={unit}
              label={label}
              placeholder="No limit"
              value={draft.budget[unit] ?? String(standing?.[unit] ?? '')}
              onChange={(typed) => editDraft({ budget: { ...draft.budget, [unit]: typed } })}
            />
          ))}
        </div>
        <p>{['At a limit the run stops and asks', ...budgetGaps(budget, members)].join('. ')}.</p>
      </details>
    </div>
  );
}
