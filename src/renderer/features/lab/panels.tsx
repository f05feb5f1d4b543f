import type { ReactNode } from 'react';
import type { Tab } from '../run/store.ts';
import { isApproved } from './actions.ts';
import { CompareTab } from './compare-tab.tsx';
import { ConclusionTab } from './conclusion-tab.tsx';
import { FindingsTab } from './findings-tab.tsx';
import { ProposalTab } from './proposal-tab.tsx';
import { RaceTab } from './race-tab.tsx';
import type { LabProps } from './store.ts';

/** The tabs that a lab fills in its own way. */
export function labPanels(props: LabProps): Partial<Record<Tab, ReactNode>> {
  const { lab } = props;
  return {
    Outcome: lab.outcome && <ConclusionTab {...props} outcome={lab.outcome} />,
    Proposal: lab.phase === 'approval' && <ProposalTab lab={lab} />,
    Lanes: <RaceTab {...props} />,
    Compare: isApproved(lab) && <CompareTab {...props} />,
    Findings: isApproved(lab) && <FindingsTab {...props} />,
  };
}
