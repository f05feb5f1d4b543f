import { type ReactNode, useCallback, useMemo, useState } from 'react';
import type { ApiOutputs } from '#shared/api';
import type { Plan } from '#shared/plan';
import type { PlanProgress } from '#shared/progress';
import { someOf } from '#shared/text';
import { api } from '../../app/connection.ts';
import { useAction, useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Problem } from '../../ui/states.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { closeDialog, followRun } from '../run/store.ts';
import { blankTask, type PlanDraft, toDraft, toPlan, useDrafts } from './draft.ts';
import { KeepField } from './keep-field.tsx';
import { OverviewFields, TaskFields } from './plan-fields.tsx';

const MAX_PREVIEWED = { waves: 50, tasks: 20, problems: 50 };
const ROW =
  'block w-full shrink-0 truncate rounded-md px-2.5 py-1.5 text-left hover:bg-raised aria-[current=true]:bg-raised';

export default function PlanEditor(props: { run: string; progress: PlanProgress; plan: Plan }): ReactNode {
  const { run, progress, plan } = props;
  const draftKey = `${run} ${progress.revision}`;
  const [original] = useState(() => toDraft(plan));
  const draft = useDrafts((drafts) => drafts[draftKey]) ?? original;
  const setDraft = (next: PlanDraft | undefined): void => useDrafts.setState({ [draftKey]: next });
  const [chosen, setChosen] = useState(draft.tasks[0]?.key);
  const [keepWaves, setKeepWaves] = useState<number>();
  const task = draft.tasks.find(({ key }) => key === chosen);

  const edited = useMemo(() => toPlan(draft), [draft]);
  const preview = useLoaded(
    useCallback(() => api.previewPlan({ run, plan: edited, keepWaves }), [run, edited, keepWaves]),
  );
  const saving = useAction();
  const canSave = (draft !== original || keepWaves !== undefined) && preview.value?.problems.length === 0;

  const addTask = (): void => {
    const added = blankTask(draft);
    setDraft({ ...draft, tasks: [...draft.tasks, added] });
    setChosen(added.key);
  };
  const discard = (): void => {
    setDraft(undefined);
    closeDialog();
  };

  return (
    <Modal
      isLarge
      title="Edit the plan"
      description="Saving makes a new revision, which returns to G1. Any work under way is saved and ended."
      onClose={closeDialog}
    >
      <div className="flex min-h-0 flex-1 gap-4 border-y py-3">
        <div className="flex w-52 shrink-0 flex-col gap-1">
          <button type="button" aria-current={!task} className={ROW} onClick={() => setChosen(undefined)}>
            Title and criteria
          </button>
          <p className="px-2.5 pt-1 text-xs font-semibold text-dim">Tasks</p>
          <VirtualList label="Tasks to edit" items={draft.tasks} rowHeight={32} keyOf={({ key }) => key}>
            {({ key, id }) => (
              <button type="button" aria-current={key === chosen} className={ROW} onClick={() => setChosen(key)}>
                {id || 'Unnamed task'}
              </button>
            )}
          </VirtualList>
          <Button onClick={addTask}>Add a task</Button>
        </div>
        <div key={chosen} className="relative flex min-w-0 flex-1 flex-col gap-3 overflow-y-auto pr-1">
          {task ? (
            <TaskFields draft={draft} task={task} onChange={setDraft} />
          ) : (
            <OverviewFields draft={draft} onChange={setDraft} />
          )}
        </div>
      </div>
      <ScrollArea label="Preview" aria-live="polite" className="h-16 shrink-0">
        <Problem message={saving.problem ?? preview.problem} />
        {preview.value && <Preview preview={preview.value} draft={draft} />}
      </ScrollArea>
      <div className="flex items-end gap-2">
        <KeepField progress={progress} value={keepWaves} onChange={setKeepWaves} />
        <Button className="ml-auto" onClick={discard}>
          Discard edits
        </Button>
        <Button
          tone="primary"
          disabled={!canSave || saving.isPending}
          onClick={() => saving.start(() => api.revise({ run, plan: edited, keepWaves }).then(followRun))}
        >
          Save as revision {progress.revision + 1}
        </Button>
      </div>
    </Modal>
  );
}

function Preview({ preview, draft }: { preview: ApiOutputs['previewPlan']; draft: PlanDraft }): ReactNode {
  const { problems, waves } = preview;
  if (problems.length > 0) return <Problem message={problems.slice(0, MAX_PREVIEWED.problems).join('\n')} />;
  const keepsSome = waves.flat().length < draft.tasks.length;
  return (
    <>
      <p className="mb-1 text-xs font-semibold text-dim">
        {keepsSome ? 'After the Waves that are kept' : 'The Waves that this gives'}
      </p>
      <ol className="flex flex-wrap gap-1.5">
        {waves.slice(0, MAX_PREVIEWED.waves).map((ids, index) => (
          <li key={index} className="rounded-md border bg-page px-2 py-1">
            <span className="text-dim">{index + 1}.</span> {someOf(ids, MAX_PREVIEWED.tasks)}
          </li>
        ))}
        {waves.length > MAX_PREVIEWED.waves && (
          <li className="py-1 text-dim">and {waves.length - MAX_PREVIEWED.waves} more</li>
        )}
      </ol>
    </>
  );
}
