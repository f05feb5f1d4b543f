// The engine's reading of the request being typed, and what the user has changed of it.
import { useCallback } from 'react';
import type { Choice, Deed, Reading } from '#shared/api/router';
import { MODES } from '#shared/request';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { useOverrides } from '../overrides/store.ts';
import { useRuns } from '../runs/store.ts';
import { type Draft, editDraft, useDraft } from './store.ts';

export const ACTIONS: Record<Deed['type'], string> = {
  plan: 'Plan it',
  lab: 'Start the lab',
  status: 'Show the run',
  babysit: 'Babysit it',
  resume: 'Carry on',
  override: 'Apply the override',
  lift: 'Lift',
};

export function read({ request, readAs }: Pick<Draft, 'request' | 'readAs'>): Promise<Reading> {
  return api.readRequest({ request, mode: readAs ?? undefined });
}

export function useReading(): Reading | undefined {
  const { request, readAs } = useDraft();
  const overrides = useOverrides(({ active }) => active.map(({ id }) => id).join());
  const runs = useRuns((state) => state.runs.map(({ id, status }) => id + status).join());
  const load = useCallback(async () => (request.trim() ? read({ request, readAs }) : undefined), [request, readAs]);
  return useLoaded(load, overrides + runs).value;
}

export function choiceOf({ choices }: Reading, { answer }: Pick<Draft, 'answer'>): Choice | undefined {
  return choices.find(({ id }) => id === answer) ?? choices[0];
}

export function editRequest(request: string): void {
  editDraft(request.trim() ? { request } : { request, readAs: null, size: null, answer: null });
}

/** A misread request is nearly always plain work, so that comes first. */
export function changeReading({ mode }: Reading): void {
  const { readAs } = useDraft.getState();
  const next =
    readAs === null && mode !== 'normal' ? 'normal' : MODES[(MODES.indexOf(readAs ?? mode) + 1) % MODES.length];
  editDraft({ readAs: next, answer: null });
}
