import { type ReactNode, useState } from 'react';
import type { RunDetail } from '#shared/run';
import { Mark } from '../../ui/mark.tsx';
import { DossierForm } from './dossier-form.tsx';
import { InterviewForm } from './interview-form.tsx';

export function DossierPanel({ detail }: { detail: RunDetail }): ReactNode {
  const { dossiers } = detail.run;
  const [chosen, setChosen] = useState<string | null>(null);
  const shown = dossiers.find(({ id }) => id === chosen) ?? dossiers[0];
  if (!shown) return null;
  const questions = shown.gate === 'question' && detail.progress.kind === 'plan' && detail.progress.questions;
  return (
    <aside aria-label="Dossier" className="flex w-80 shrink-0 flex-col border-l bg-panel xl:w-96">
      {dossiers.length > 1 && (
        <div className="max-h-32 shrink-0 overflow-y-auto border-b p-1.5">
          {dossiers.map(({ id, title }) => (
            <button
              key={id}
              type="button"
              aria-current={id === shown.id}
              className="flex w-full gap-2 rounded-md px-2.5 py-1 hover:bg-raised aria-[current=true]:bg-raised"
              onClick={() => setChosen(id)}
            >
              <Mark state="needs you" />
              <span className="truncate">{title}</span>
            </button>
          ))}
        </div>
      )}
      {questions ? (
        <InterviewForm key={shown.id} dossier={shown} questions={questions} />
      ) : (
        <DossierForm key={shown.id} dossier={shown} lane={detail.lanes.find(({ name }) => name === shown.lane)} />
      )}
    </aside>
  );
}
