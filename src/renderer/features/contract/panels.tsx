import { lazy, type ReactNode } from 'react';
import type { PlanProgress } from '#shared/progress';
import type { RunDetail } from '#shared/run';
import type { Tab } from '../run/store.ts';

const ContractTab = lazy(() => import('./contract-tab.tsx'));
const DesignTab = lazy(() => import('./design-tab.tsx'));

/** Neither tab is there until it has something to show. */
export function contractPanels(detail: RunDetail, progress: PlanProgress): Partial<Record<Tab, ReactNode>> {
  const { plan, interview, research, contract, design } = progress;
  const parts = [plan?.surfaces, plan?.criteria, contract?.changes, interview, research?.scout, research?.analysis];
  return {
    Contract: parts.some((part) => part?.length) && <ContractTab gates={detail.gates} progress={progress} />,
    Design: design && <DesignTab design={design} />,
  };
}
