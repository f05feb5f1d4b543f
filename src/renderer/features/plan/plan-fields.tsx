import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Risk, RISKS } from '#shared/plan';
import { Button, IconButton } from '../../ui/button.tsx';
import { SelectField, TextField } from '../../ui/form.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { Choices } from './choices.tsx';
import { blankCriterion, type CriterionDraft, type PlanDraft, type TaskDraft, withoutCriterion } from './draft.ts';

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
      <div className="grid grid-cols-2 gap-3">
        <TextField
          isCode
          rows={1}
          label="Resources"
          hint="What else it changes, such as db:schema, one on each line. Tasks that share one never run together."
          value={task.resources}
          onChange={(resources) => edit({ resources })}
        />
        <TextField
          rows={1}
          label="Server data"
          hint="If it reads or caches any: how, and when that is refreshed. The reviewer holds it to this."
          value={task.data_access ?? ''}
          onChange={(declared) => edit({ data_access: declared })}
        />
      </div>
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
      <label className="flex items-center gap-2">
        <input
          type="checkbox"
          className="outline-offset-1"
          checked={draft.refactor ?? false}
          onChange={({ target }) => onChange({ ...draft, refactor: target.checked || undefined })}
        />
        A refactoring: no task may change an existing assertion
      </label>
      {draft.criteria.length > 0 && (
        <VirtualList
          label="Criteria"
          className="max-h-80 shrink-0"
          items={draft.criteria}
          rowHeight={66}
          keyOf={({ key }) => key}
        >
          {(criterion) => {
            const index = draft.criteria.indexOf(criterion);
            const edit = (changes: Partial<CriterionDraft>): void =>
              setCriteria(draft.criteria.with(index, { ...criterion, ...changes }));
            return (
              <div className="grid grid-cols-[8rem_1fr_7rem_auto] items-end gap-2 pb-3 *:last:mb-1">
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
                  onClick={() => onChange(withoutCriterion(draft, criterion.key))}
                />
              </div>
            );
          }}
        </VirtualList>
      )}
      <Button className="self-start" onClick={() => setCriteria([...draft.criteria, blankCriterion(draft)])}>
        Add a criterion
      </Button>
    </>
  );
}
