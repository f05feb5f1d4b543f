import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Assignment, Role } from '#shared/config';
import { type AgentView, labelOf } from '#shared/team';
import { IconButton } from '../../ui/button.tsx';
import { SelectField, TextField } from '../../ui/form.tsx';

type Choice = Pick<Assignment, 'agent' | 'model'>;

const DUTIES: Record<Role, string> = {
  lead: 'Writes the plan',
  worker: 'Implements and repairs',
  adviser: 'Reviews, and changes nothing',
  scout: 'Searches, and changes nothing',
};

interface Props {
  name: Role;
  agents: AgentView[];
  /** Undefined leaves the role to its default. */
  value: Assignment | undefined;
  /** Who has the role when none is chosen. */
  byDefault: string;
  /** Whether the config file sets it. */
  isFixed?: boolean;
  onChange: (value: Assignment | undefined) => void;
}

export function RoleFields({ name: role, agents, value, byDefault, isFixed, onChange }: Props): ReactNode {
  const fallbacks = value?.fallbacks ?? [];
  const setFallbacks = (list: Choice[]): void => onChange(value && { ...value, fallbacks: list });
  return (
    <fieldset disabled={isFixed} className="flex min-w-0 flex-col gap-1.5 [&_:disabled]:text-dim">
      <legend className="mb-1 text-xs text-dim">
        <span className="font-semibold text-text capitalize">{role}</span> · {DUTIES[role]}
        {isFixed && ' · set in .espalier/config.yaml'}
      </legend>
      <ChoiceFields
        of={`the ${role}`}
        agents={agents}
        none={byDefault}
        value={value ?? { agent: '' }}
        onChange={(choice) => onChange(choice.agent ? { ...value, ...choice } : undefined)}
      >
        {value && !isFixed && (
          <button
            type="button"
            className="link text-xs"
            aria-label={`Add fallback for the ${role}`}
            onClick={() => setFallbacks([...fallbacks, { agent: '' }])}
          >
            Add fallback
          </button>
        )}
      </ChoiceFields>
      {fallbacks.map((fallback, index) => (
        <ChoiceFields
          key={index}
          isRequired
          of={`fallback ${index + 1} of the ${role}`}
          agents={agents}
          none="Choose a fallback"
          value={fallback}
          onChange={(choice) => setFallbacks(fallbacks.with(index, choice))}
        >
          <span className="text-xs text-dim">Fallback</span>
          {!isFixed && (
            <IconButton
              label={`Remove fallback ${index + 1} of the ${role}`}
              icon={Trash2}
              onClick={() => setFallbacks(fallbacks.toSpliced(index, 1))}
            />
          )}
        </ChoiceFields>
      ))}
    </fieldset>
  );
}

interface ChoiceProps {
  of: string;
  agents: AgentView[];
  none: string;
  isRequired?: boolean;
  value: Choice;
  onChange: (value: Choice) => void;
  children: ReactNode;
}

function ChoiceFields({ of, agents, none, isRequired, value, onChange, children }: ChoiceProps): ReactNode {
  return (
    <div className="grid grid-cols-[1fr_1fr_5rem] items-center gap-2">
      <SelectField
        isLabelHidden
        label={`Agent of ${of}`}
        required={isRequired}
        options={[{ value: '', label: none }, ...agentOptions(agents, value.agent)]}
        value={value.agent}
        // A model's name means nothing to another CLI.
        onChange={(agent) => onChange({ agent, model: undefined })}
      />
      {value.agent && (
        <TextField
          isLabelHidden
          label={`Model of ${of}`}
          placeholder="Its default model"
          value={value.model ?? ''}
          onChange={(model) => onChange({ agent: value.agent, model: model.trim() || undefined })}
        />
      )}
      <div className="col-start-3 flex items-center justify-between">{children}</div>
    </div>
  );
}

/** The installed agents. One that is `chosen` stays in sight, and the engine says what is wrong with it. */
export function agentOptions(agents: AgentView[] = [], chosen: string = ''): { value: string; label: string }[] {
  const options = agents
    .filter(({ isInstalled }) => isInstalled)
    .map((each) => ({ value: each.name, label: labelOf(each) }));
  const isMissing = chosen !== '' && !options.some(({ value }) => value === chosen);
  return isMissing ? [...options, { value: chosen, label: chosen }] : options;
}
