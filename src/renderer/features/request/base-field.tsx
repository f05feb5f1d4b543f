import type { ReactNode } from 'react';
import type { Checkout } from '#shared/api';
import { count, shortSha } from '#shared/text';
import { SelectField } from '../../ui/form.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { editDraft, useDraft } from './store.ts';

export function BaseField({ checkout: { branch, branches, head, uncommitted } }: { checkout: Checkout }): ReactNode {
  const { base, snapshot } = useDraft();
  const current = { value: '', label: `${branch ?? 'Detached HEAD'} at ${shortSha(head ?? '')} (checked out)` };
  const others = branches.filter((name) => name !== branch).map((name) => ({ value: name, label: name }));
  const isIncluded = snapshot && !base;
  const unlisted = uncommitted.total - uncommitted.files.length;

  return (
    <div className="flex flex-col gap-2">
      <SelectField
        label="Start from"
        options={[current, ...others]}
        value={base}
        onChange={(chosen) => editDraft({ base: chosen })}
      />
      {uncommitted.total > 0 && (
        <div className="card flex flex-col gap-1.5 px-3 py-2">
          <p>
            {isIncluded ? 'Includes' : 'Leaves out'} {count(uncommitted.total, 'uncommitted file')}
          </p>
          <ScrollArea label="Uncommitted files" className="max-h-20 font-mono text-xs whitespace-pre-wrap text-dim">
            {[...uncommitted.files, ...(unlisted > 0 ? [`and ${unlisted} more`] : [])].join('\n')}
          </ScrollArea>
          {!base && (
            <label className="flex items-center gap-2">
              <input
                type="checkbox"
                className="outline-offset-2"
                checked={snapshot}
                onChange={({ target }) => editDraft({ snapshot: target.checked })}
              />
              Start from a snapshot that includes them
            </label>
          )}
        </div>
      )}
    </div>
  );
}
