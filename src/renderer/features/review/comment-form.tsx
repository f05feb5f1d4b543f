import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { ChangedFile, NewComment, WorkName } from '#shared/review';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/form.tsx';
import { Problem } from '../../ui/states.tsx';
import { keepComments } from './comments.ts';

/** Its `line` is 0 until one is chosen. */
export type Place = Omit<NewComment, 'text'>;

interface Props {
  work: WorkName;
  file: ChangedFile;
  place: Place;
  onPlace: (place: Place | null) => void;
}

/** Below the diff, where scrolling its line out of sight cannot take the text away. */
export function CommentForm({ work, file, place, onPlace }: Props): ReactNode {
  const [text, setText] = useState('');
  const lineField = useRef<HTMLInputElement>(null);
  const textField = useRef<HTMLTextAreaElement>(null);
  const saving = useAction();
  const save = (): void =>
    saving.start(() => keepComments(work.run, api.addComment({ ...work, ...place, text })).then(() => onPlace(null)));

  useLayoutEffect(() => {
    const isBeingTyped = document.activeElement?.closest('form') === lineField.current?.form;
    if (!isBeingTyped) (place.line === 0 ? lineField : textField).current?.focus();
  }, [place]);

  const onKeyDown = ({ key, ctrlKey, metaKey, nativeEvent }: KeyboardEvent): void => {
    if (nativeEvent.isComposing) return;
    if (key === 'Enter' && (ctrlKey || metaKey)) textField.current?.form?.requestSubmit();
    if (key === 'Escape' && !text) onPlace(null);
  };

  return (
    <Form className="flex flex-col gap-2 border-t bg-panel p-2" onSubmit={save}>
      <div className="flex items-center gap-2">
        <label className="flex shrink-0 items-center gap-2 text-dim">
          Line
          <input
            ref={lineField}
            required
            type="number"
            min={1}
            className="control w-24 py-1 text-text"
            value={place.line || ''}
            onChange={({ target }) => onPlace({ ...place, line: Number(target.value) })}
            onKeyDown={onKeyDown}
          />
        </label>
        {(file.status === 'modified' || file.status === 'renamed') && (
          <select
            aria-label="Side"
            className="control w-auto min-w-0 py-1"
            value={place.side}
            onChange={({ target }) => onPlace({ ...place, side: target.value as Place['side'] })}
          >
            <option value="new">after the change</option>
            <option value="old">before the change</option>
          </select>
        )}
      </div>
      <textarea
        ref={textField}
        required
        aria-label="Comment"
        placeholder="What should change here?"
        className="control field-sizing-content max-h-40 min-h-12 resize-none"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <Problem message={saving.problem} />
      <div className="flex justify-end gap-1.5">
        <Button onClick={() => onPlace(null)}>Cancel</Button>
        <Button type="submit" disabled={saving.isPending}>
          Add comment
        </Button>
      </div>
    </Form>
  );
}
