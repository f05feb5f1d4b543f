import type { RunStatus, RunSummary } from '#shared/run';
import type { State } from '../../ui/mark.tsx';

const STATES: Record<RunStatus, State> = {
  running: 'working',
  waiting: 'needs you',
  paused: 'paused',
  done: 'passed',
  partial: 'not finished',
  failed: 'failed',
  stopped: 'not finished',
};

export function runState({ status, dossiers }: RunSummary): State {
  return dossiers.length > 0 ? 'needs you' : STATES[status];
}
