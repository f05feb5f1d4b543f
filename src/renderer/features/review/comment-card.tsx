import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LineComment } from '#shared/review';
import { api } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { IconButton } from '../../ui/button.tsx';
import { Prose } from '../../ui/text.tsx';
import { keepComments } from './comments.ts';

/** `isAlone`: away from its line, so it says where it belongs. */
export function CommentCard({
  run,
  comment,
  isAlone,
}: {
  run: string;
  comment: LineComment;
  isAlone?: boolean;
}): ReactNode {
  const { id, path, line, side, quote, text } = comment;
  const remove = (): void => attempt(() => keepComments(run, api.removeComment({ run, id })));
  return (
    <div
      className={`card flex items-start gap-2 py-1 pr-1 pl-3 font-sans text-[13px] text-text ${isAlone ? '' : 'm-2 border-accent/60'}`}
    >
      <div className="flex min-w-0 flex-1 flex-col py-0.5">
        {isAlone && (
          <code className="truncate text-dim">
            {comment.task && `${comment.task} · `}
            {path}:{line}
            {side === 'old' && ' (old)'} · {quote.trim()}
          </code>
        )}
        <Prose text={text} />
      </div>
      <IconButton label={`Remove the comment on line ${line}`} icon={Trash2} onClick={remove} />
    </div>
  );
}
