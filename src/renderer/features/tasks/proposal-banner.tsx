import type { ReactNode } from 'react';
import type { RunDetail } from '#shared/run';
import { proposalOf } from '#shared/tasks';
import { count } from '#shared/text';
import { Mark } from '../../ui/mark.tsx';
import { changeView, useRunView } from '../run/store.ts';

/** A run that is about its specs opens on them, and needs no banner. */
export function ProposalBanner({ detail: { progress } }: { detail: RunDetail }): ReactNode {
  const proposal = proposalOf(progress);
  const isShown = useRunView(({ tab }) => tab === 'Specs');
  if (proposal?.status !== 'waiting' || isShown || progress.kind === 'memory') return null;
  return (
    <p className="card flex gap-2 px-3 py-1.5">
      <Mark state="needs you" />
      <span>
        A change to {count(proposal.files.length, 'spec')} is proposed.{' '}
        <button type="button" className="link" onClick={() => changeView({ tab: 'Specs' })}>
          Review it
        </button>
      </span>
    </p>
  );
}
