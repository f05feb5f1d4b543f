import type { ReactNode } from 'react';
import type { Reading } from '#shared/api/router';
import { type Mode, MODES, type Size, SIZES, type Stance } from '#shared/request';
import { hasEnded } from '#shared/run';
import { Shortcut } from '../../app/command-button.tsx';
import { useCommand } from '../../app/commands.ts';
import { SelectField } from '../../ui/form.tsx';
import { Badge } from '../../ui/text.tsx';
import { showRun, useRuns } from '../runs/store.ts';
import { changeReading, choiceOf } from './reading.ts';
import { editDraft, useDraft } from './store.ts';

const MODE_LABELS: Record<Mode, string> = {
  normal: 'Work to plan',
  lab: 'A lab',
  babysit: 'Babysitting',
  status: 'Status',
  continue: 'Continue',
  override: 'An override',
  probe: 'A probe',
  sweep: 'A sweep',
};

const SIZE_LABELS: Record<Size, string> = {
  quick: 'Quick',
  standard: 'Standard',
  large: 'Large',
  continuous: 'Continuous',
  'full-spec': 'Full spec',
};

const STANCE_LABELS: Record<Stance, string> = {
  harvest: 'Harvest: changes no code',
  patrol: 'Patrol',
  direct: 'Direct: no ceremony, every gate',
  inline: 'Inline: no scout, every gate',
};

const MOST_RUNS: number = 8;

export function ReadingView({ reading }: { reading: Reading }): ReactNode {
  const draft = useDraft();
  const { mode, stance, obstacle, question, choices, language } = reading;
  const choice = choiceOf(reading, draft);
  useCommand('changeReading', () => changeReading(reading));

  return (
    <section aria-label="Reading" className="card -mt-3 flex flex-col gap-2 px-3 py-2">
      <div className="flex flex-wrap items-center gap-2">
        <span className="text-xs font-semibold text-dim">Read as</span>
        <SelectField
          isLabelHidden
          label="Read as"
          options={MODES.map((value) => ({ value, label: MODE_LABELS[value] }))}
          value={mode}
          onChange={(readAs) => editDraft({ readAs, answer: null })}
        />
        <Shortcut command="changeReading" />
        {stance && <Badge tone="accent">{STANCE_LABELS[stance]}</Badge>}
        <span className="flex-1" />
        {choice?.deed.type === 'plan' && (
          <>
            <span className="text-xs font-semibold text-dim">Size</span>
            <SelectField
              isLabelHidden
              label="Size"
              options={SIZES.map((value) => ({ value, label: SIZE_LABELS[value] }))}
              value={draft.size ?? reading.size}
              onChange={(size) => editDraft({ size })}
            />
          </>
        )}
      </div>
      <div aria-live="polite" lang={language} className="flex flex-col gap-1">
        {obstacle && <p>{obstacle}</p>}
        {question === null && choice && mode !== 'status' && <p className="text-dim">{choice.label}</p>}
        {question !== null && (
          <fieldset>
            <legend className="font-medium">{question}</legend>
            {choices.length > 1 &&
              choices.map(({ id, label }) => (
                <label key={id} className="mt-1 flex items-center gap-2">
                  <input
                    type="radio"
                    name="answer"
                    checked={id === choice?.id}
                    onChange={() => editDraft({ answer: id })}
                  />
                  {label}
                </label>
              ))}
          </fieldset>
        )}
      </div>
      {mode === 'status' && <Standing />}
    </section>
  );
}

function Standing(): ReactNode {
  const runs = useRuns((state) => state.runs);
  const unfinished = runs.filter(({ status }) => !hasEnded(status));
  const shown = unfinished.length > 0 ? unfinished.slice(0, MOST_RUNS) : runs.slice(0, 1);
  return (
    <div className="flex flex-col gap-1">
      {unfinished.length === 0 && <p>Nothing is running.</p>}
      {shown.map(({ id, title, status, headline }) => (
        <p key={id} className="flex gap-2">
          <button type="button" className="link max-w-1/2 truncate" onClick={() => showRun(id)}>
            {title}
          </button>
          <span className="truncate text-dim">
            {status}: {headline}
          </span>
        </p>
      ))}
      {unfinished.length > MOST_RUNS && <p className="text-dim">and {unfinished.length - MOST_RUNS} more</p>}
    </div>
  );
}
