import type { ReactNode } from 'react';
import { COMMANDS } from '#shared/commands';
import type { Outcome } from '#shared/progress';
import { count, duration } from '#shared/text';
import { CommandButton } from '../../app/command-button.tsx';
import { Button } from '../../ui/button.tsx';
import { Prose } from '../../ui/text.tsx';
import { Claims } from '../run/outcome-tab.tsx';
import { showChanges } from '../run/store.ts';
import { Standing } from './comparison-row.tsx';
import { ComparisonTable } from './comparison-table.tsx';
import { FindingsView } from './findings-view.tsx';
import { changeLabView, type LabProps, type UnitProps } from './store.ts';

export function ConclusionTab({ detail, lab, outcome }: LabProps & { outcome: Outcome }): ReactNode {
  const { run, usage } = detail;
  const leader = lab.units.find(({ id }) => id === lab.leader);
  const kept = lab.units.flatMap(({ id, keptAs }) => keptAs.map((branch) => ({ id, branch })));
  return (
    <>
      <section aria-label="Conclusion" className="card flex flex-col gap-1.5 px-4 py-3">
        {lab.question !== run.title && <p className="line-clamp-3 text-xs text-dim">{lab.question}</p>}
        <div className="flex items-center gap-2">
          <h2 className="line-clamp-2 text-[15px] font-semibold">{leader?.text ?? 'No clear winner'}</h2>
          {leader && <Standing lab={lab} unit={leader} />}
        </div>
        <Prose text={lab.conclusion?.replace(/^No clear winner\. /, '') ?? ''} />
        {kept.map(({ id, branch }) => (
          <p key={branch} className="text-dim">
            {id} is kept as <code className="text-text">{branch}</code>. Review it and merge it yourself.
          </p>
        ))}
        <div className="mt-1 flex flex-wrap gap-1.5">
          {leader ? <LeaderActions unit={leader} /> : <CommandButton command="addHypothesis" tone="primary" />}
          <span className="flex-1" />
          <CommandButton command="discard" />
        </div>
      </section>
      <ComparisonTable detail={detail} lab={lab} className="max-h-96" />
      <div className="grid items-start gap-x-8 gap-y-4 py-1 @3xl:grid-cols-2">
        {leader && <FindingsView detail={detail} unit={leader} />}
        <div className={leader ? 'flex min-w-0 flex-col gap-4' : 'contents'}>
          <Claims title="Verified" state="passed" claims={outcome.verified} none="Nothing." />
          <Claims title="Not verified" state="not finished" claims={outcome.notVerified} none="Nothing." />
          <p className="text-xs text-dim">
            {count(usage.jobs, 'agent job')} took {duration(usage.agentSeconds)}, and the checks and measurements{' '}
            {duration(usage.checkSeconds)}.
          </p>
        </div>
      </div>
    </>
  );
}

function LeaderActions({ unit: { id, keptAs } }: Pick<UnitProps, 'unit'>): ReactNode {
  return (
    <>
      <Button
        tone={keptAs.length === 0 ? 'primary' : 'plain'}
        onClick={() => changeLabView({ dialog: { action: 'keepHypothesis', id } })}
      >
        {COMMANDS.keepHypothesis.label}
      </Button>
      <Button onClick={() => changeLabView({ dialog: { action: 'continueHypothesis', id } })}>
        {COMMANDS.continueHypothesis.label}
      </Button>
      <Button onClick={() => showChanges(id)}>{COMMANDS.showChanges.label}</Button>
      <CommandButton command="tryIt" />
    </>
  );
}
