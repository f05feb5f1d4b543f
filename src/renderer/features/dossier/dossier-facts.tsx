import type { ReactNode } from 'react';
import type { Dossier, OpenDossier } from '#shared/dossier';
import type { LaneView } from '#shared/run';
import { Mark } from '../../ui/mark.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Badge, Prose, Section } from '../../ui/text.tsx';
import { Age } from '../../ui/time.tsx';
import { LogLink } from '../gates/log-link.tsx';
import { changeView, showChanges, showLane } from '../run/store.ts';
import { useRuns } from '../runs/store.ts';

const GATES: Record<Dossier['gate'], string> = {
  G1: 'G1 · plan approval',
  'G1.5': 'G1.5 · approval in the tracker',
  G2: 'G2 · your call at a gate',
  G3: 'G3 · repairs used up',
  G4: 'G4 · final review',
  G6: 'G6 · context running out',
  budget: 'Budget used up',
  floor: 'Human floor · cannot be undone',
  question: 'Question',
  blocked: 'Blocked',
};

// Longer output starts folded, so that it does not push the options out of sight.
const MAX_UNFOLDED_LINES = 8;

export function DossierFacts({ dossier, lane }: { dossier: OpenDossier; lane?: LaneView }): ReactNode {
  const { gate, verified, output } = dossier;
  const isProposal = useIsProposal(dossier);
  return (
    <>
      <DossierHeading dossier={dossier} lane={lane} />
      {verified.length > 0 && (
        <Section title="Evidence">
          {verified.map(({ text, passed, terminal }, index) => (
            <p key={index} className="flex gap-2">
              <Mark state={passed ? 'passed' : 'failed'} />
              <span>
                <Prose text={text} /> <LogLink terminal={terminal} title={text.replaceAll('`', '')} />
              </span>
            </p>
          ))}
        </Section>
      )}
      {output && !isProposal && (
        <details open={gate === 'question' || output.split('\n').length <= MAX_UNFOLDED_LINES}>
          <summary className="cursor-pointer text-xs font-semibold text-dim">
            {gate === 'G1' ? 'What this revision changed' : gate === 'question' ? 'Questions' : 'Output'}
          </summary>
          <ScrollArea label="Output" className="mt-1.5 max-h-64 rounded-md border bg-page p-2">
            <pre className="whitespace-pre-wrap">{output}</pre>
          </ScrollArea>
        </details>
      )}
      <Advice dossier={dossier} />
    </>
  );
}

export function DossierHeading({ dossier, lane }: { dossier: OpenDossier; lane?: LaneView }): ReactNode {
  const { gate, title, why, task, openedAt } = dossier;
  const isProposal = useIsProposal(dossier);
  const hasContract = useRuns(
    ({ detail }) => detail.value?.progress.kind === 'plan' && Boolean(detail.value.progress.plan?.surfaces?.length),
  );
  return (
    <div className="flex flex-col gap-1.5">
      <p className="flex items-center justify-between">
        <Badge tone="amber">{isProposal ? 'G1 · approval of hypotheses' : GATES[gate]}</Badge>
        <Age since={openedAt} />
      </p>
      <h2 title={title} className="line-clamp-4 text-[15px] leading-snug font-semibold">
        {title}
      </h2>
      <p className="text-dim">
        <Prose text={why} />
      </p>
      {gate === 'G1' && (
        <p className="text-xs text-dim">
          This is a dossier: whenever a run stops for you, it brings its evidence and your options. G1 is the first
          gate.
        </p>
      )}
      {gate === 'G1' && hasContract && (
        <p>
          <button type="button" className="link" onClick={() => changeView({ tab: 'Contract' })}>
            Read the contract
          </button>
        </p>
      )}
      {(lane?.terminal || task) && (
        <p className="flex gap-4">
          {lane?.terminal && (
            <button type="button" className="link" onClick={() => showLane(lane.name)}>
              Go to its terminal
            </button>
          )}
          {task && (
            <button type="button" className="link" onClick={() => showChanges(task)}>
              See its changes
            </button>
          )}
        </p>
      )}
    </div>
  );
}

function useIsProposal({ gate }: Dossier): boolean {
  return useRuns(({ detail }) => gate === 'G1' && detail.value?.run.kind === 'lab');
}

function Advice({ dossier }: { dossier: Dossier }): ReactNode {
  if (dossier.form === 'blocked') {
    return (
      <Section title="What would unblock it">
        <Prose text={dossier.unblock} />
      </Section>
    );
  }
  return (
    <>
      {dossier.risks.length > 0 && (
        <Section title="Risks">
          {dossier.risks.map((risk, index) => (
            <p key={index} className="flex gap-2">
              <span aria-hidden className="w-3 shrink-0 text-center font-semibold text-red">
                !
              </span>
              <Prose text={risk} />
            </p>
          ))}
        </Section>
      )}
      <Section title={`Recommendation · ${dossier.confidence} confidence`}>
        <Prose text={dossier.rationale} />
      </Section>
    </>
  );
}
