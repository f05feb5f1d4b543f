import { type ReactNode, useRef } from 'react';
import type { DossierOption, OpenDossier } from '#shared/dossier';
import type { LaneView } from '#shared/run';
import { shortcut, useCommand } from '../../app/commands.ts';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/form.tsx';
import { Problem } from '../../ui/states.tsx';
import { Prose } from '../../ui/text.tsx';
import { followRun, showLane } from '../run/store.ts';
import { DossierFacts } from './dossier-facts.tsx';
import { editAnswer, useAnswers } from './store.ts';

export function DossierForm({ dossier, lane }: { dossier: OpenDossier; lane?: LaneView }): ReactNode {
  const { id, options } = dossier;
  const recommended = dossier.form === 'recommendation' ? dossier.recommended : null;
  const { option: chosenId = recommended, note = '' } = useAnswers((answers) => answers[id]) ?? {};
  const chosen = options.find((option) => option.id === chosenId) ?? options[0];
  const form = useRef<HTMLFormElement>(null);
  const deciding = useAction();
  useCommand('submit', () => form.current?.requestSubmit());
  if (!chosen) return null;

  const decide = async (): Promise<void> => {
    await api.decide({ dossier: id, option: chosen.id, note: chosen.note && note });
    followRun();
    if (chosen.id === 'takeover' && lane) showLane(lane.name);
  };

  return (
    <Form ref={form} className="flex min-h-0 flex-1 flex-col" onSubmit={() => deciding.start(decide)}>
      <div className="relative flex flex-1 flex-col gap-3.5 overflow-y-auto px-4 py-3.5">
        <DossierFacts dossier={dossier} lane={lane} />
        <fieldset className="flex flex-col gap-1.5">
          <legend className="mb-1.5 text-xs font-semibold text-dim">Options</legend>
          {options.map((option) => (
            <OptionCard
              key={option.id}
              option={option}
              isChosen={option === chosen}
              isRecommended={option.id === recommended}
              onChoose={() => editAnswer(id, { option: option.id })}
            />
          ))}
        </fieldset>
      </div>
      <div className="flex flex-col gap-2 border-t px-4 py-3">
        <Problem message={deciding.problem} />
        {chosen.note && (
          <textarea
            aria-label="Note"
            required={chosen.note === 'required'}
            placeholder={`Your note (${chosen.note})`}
            className="control field-sizing-content max-h-40 resize-none"
            value={note}
            onChange={({ target }) => editAnswer(id, { note: target.value })}
          />
        )}
        <Button
          type="submit"
          tone="primary"
          title={shortcut('submit')}
          disabled={deciding.isPending}
          // The second half of a double click would answer the next dossier unread.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {chosen.label}
        </Button>
      </div>
    </Form>
  );
}

interface OptionProps {
  option: DossierOption;
  isChosen: boolean;
  isRecommended: boolean;
  onChoose: () => void;
}

function OptionCard({ option, isChosen, isRecommended, onChoose }: OptionProps): ReactNode {
  return (
    <label className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2 rounded-lg border px-2.5 py-1.5 hover:bg-raised has-checked:border-accent has-checked:bg-raised">
      <input type="radio" name="option" className="outline-offset-1" checked={isChosen} onChange={onChoose} />
      <span className="font-medium">{option.label}</span>
      <span className="text-[11px] text-accent">{isRecommended && 'Recommended'}</span>
      <span className="col-span-2 col-start-2 text-xs text-dim">
        <Prose text={option.effect} />
      </span>
    </label>
  );
}
