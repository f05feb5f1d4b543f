import { type ReactNode, useRef } from 'react';
import type { OpenDossier } from '#shared/dossier';
import type { Question } from '#shared/job-results';
import { shortcut, useCommand } from '../../app/commands.ts';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/form.tsx';
import { Problem } from '../../ui/states.tsx';
import { Prose } from '../../ui/text.tsx';
import { followRun } from '../run/store.ts';
import { DossierHeading } from './dossier-facts.tsx';
import { editReply, useReplies } from './store.ts';

/** Each field starts with the recommended answer, so agreeing takes one click. */
export function InterviewForm({ dossier, questions }: { dossier: OpenDossier; questions: Question[] }): ReactNode {
  const { id, options } = dossier;
  const typed = useReplies((all) => all[id]);
  const replies = questions.map(({ recommended }, index) => typed?.[index] ?? recommended ?? '');
  const lines = replies.flatMap((reply, index) => (reply.trim() ? `${index + 1}. ${reply.trim()}` : []));
  const form = useRef<HTMLFormElement>(null);
  const deciding = useAction();
  useCommand('submit', () => form.current?.requestSubmit());

  const decide = (option: string): void =>
    deciding.start(async () => {
      await api.decide({ dossier: id, option, note: lines.join('\n') });
      followRun();
    });
  const [answer, assume] = ['answer', 'assume'].map((wanted) => options.find((option) => option.id === wanted));

  return (
    <Form ref={form} className="flex min-h-0 flex-1 flex-col" onSubmit={() => decide('answer')}>
      <div className="relative flex flex-1 flex-col gap-4 overflow-y-auto px-4 py-3.5">
        <DossierHeading dossier={dossier} />
        {questions.map(({ question, recommended }, index) => (
          <div key={index} className="flex flex-col gap-1.5">
            <label htmlFor={`${id}-${index}`} className="font-medium">
              <Prose text={`${index + 1}. ${question}`} />
            </label>
            <textarea
              id={`${id}-${index}`}
              required={lines.length === 0}
              placeholder="Your answer"
              className="control field-sizing-content max-h-40 resize-none"
              value={replies[index]}
              onChange={({ target }) => editReply(id, index, target.value)}
            />
            {recommended && (
              <p className="text-xs text-dim">
                {replies[index] === recommended
                  ? 'Recommended. Type over it to differ.'
                  : `Recommended: ${recommended}`}
              </p>
            )}
          </div>
        ))}
      </div>
      <div className="flex flex-col gap-2 border-t px-4 py-3">
        <Problem message={deciding.problem} />
        {/* The second half of a double click would answer the next dossier unread. */}
        <Button
          type="submit"
          tone="primary"
          title={shortcut('submit')}
          disabled={deciding.isPending}
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {answer?.label}
        </Button>
        <Button
          title={assume?.effect}
          disabled={deciding.isPending}
          onClick={(event) => event.detail <= 1 && decide('assume')}
        >
          {assume?.label}
        </Button>
      </div>
    </Form>
  );
}
