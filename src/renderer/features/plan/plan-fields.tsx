import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Risk, RISKS } from '#shared/plan';
import { Button, IconButton } from '../../ui/button.tsx';
import { SelectField, TextField } from '../../ui/form.tsx';
import { blankCriterion, type CriterionDraft, type PlanDraft, type TaskDraft } from './draft.ts';

const RISK_OPTIONS = RISKS.map((risk) => ({ value: risk, label: risk }));

interface Props {
  draft: PlanDraft;
  onChange: (draft: PlanDraft) => void;
}

export function TaskFields({ draft, task, onChange }: Props & { task: TaskDraft }): ReactNode {
  const others = draft.tasks.filter((other) => other !== task);
  const edit = (changes: Partial<TaskDraft>): void =>
    onChange({ ...draft, tasks: draft.tasks.with(draft.tasks.indexOf(task), { ...task, ...changes }) });
  return (
    <>
      <div className="grid grid-cols-[1fr_1fr_auto] items-end gap-3">
        <TextField label="Id" value={task.id} onChange={(id) => edit({ id })} />
        <SelectField<Risk | ''>
          label="Risk"
          options={[{ value: '', label: 'As its criteria' }, ...RISK_OPTIONS]}
          value={task.risk ?? ''}
          onChange={(risk) => edit({ risk: risk || undefined })}
        />
        <Button onClick={() => onChange({ ...draft, tasks: others })}>Remove this task</Button>
      </div>
      <TextField rows={2} label="Goal" value={task.goal} onChange={(goal) => edit({ goal })} />
      <div className="grid grid-cols-2 gap-3">
        <TextField
          isCode
          rows={3}
          label="May change"
          hint="Files or globs, one on each line."
          value={task.scope}
          onChange={(scope) => edit({ scope })}
        />
        <TextField
          isCode
          rows={3}
          label="Verified by"
          hint="A command that passes only when the task is done."
          value={task.verify}
          onChange={(verify) => edit({ verify })}
        />
      </div>
      <Choices label="Comes after" items={others} chosen={task.after} onChange={(after) => edit({ after })} />
      <Choices
        label="Covers"
        items={draft.criteria}
        chosen={task.criteria}
        onChange={(criteria) => edit({ criteria })}
      />
    </>
  );
}

export function OverviewFields({ draft, onChange }: Props): ReactNode {
  const setCriteria = (criteria: CriterionDraft[]): void => onChange({ ...draft, criteria });
  return (
    <>
      <TextField label="Title" value={draft.title} onChange={(title) => onChange({ ...draft, title })} />
      <TextField
        rows={3}
        label="Summary"
        value={draft.summary}
        onChange={(summary) => onChange({ ...draft, summary })}
      />
      {draft.criteria.map((criterion, index) => {
        const edit = (changes: Partial<CriterionDraft>): void =>
          setCriteria(draft.criteria.with(index, { ...criterion, ...changes }));
        return (
          <div key={criterion.key} className="grid grid-cols-[8rem_1fr_7rem_auto] items-end gap-2 *:last:mb-1">
            <TextField label="Criterion" value={criterion.id} onChange={(id) => edit({ id })} />
            <TextField label="What must be true" value={criterion.text} onChange={(text) => edit({ text })} />
            <SelectField
              label="Risk"
              options={RISK_OPTIONS}
              value={criterion.risk}
              onChange={(risk) => edit({ risk })}
            />
            <IconButton
              label={`Remove ${criterion.id}`}
              icon={Trash2}
              onClick={() => setCriteria(draft.criteria.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <Button className="self-start" onClick={() => setCriteria([...draft.criteria, blankCriterion(draft)])}>
        Add a criterion
      </Button>
    </>
  );
}

interface ChoicesProps {
  label: string;
  items: { key: string; id: string }[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function Choices({ label, items, chosen, onChange }: ChoicesProps): ReactNode {
  if (items.length === 0) return null;
  return (
    <fieldset>
      <legend className="mb-1 text-xs font-semibold text-dim">{label}</legend>
      <div className="flex max-h-28 flex-wrap gap-1.5 overflow-y-auto">
        {items.map(({ key, id }) => (
          <label key={key} className="flex items-center gap-1.5 rounded-md border px-2 py-1 has-checked:bg-raised">
            <input
              type="checkbox"
              className="outline-offset-1"
              checked={chosen.includes(key)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, key] : chosen.filter((each) => each !== key))
              }
            />
            {id}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
