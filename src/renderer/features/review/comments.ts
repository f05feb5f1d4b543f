// The mirror of a run's unsent comments.
import { useEffect } from 'react';
import { create } from 'zustand';
import type { LineComment } from '#shared/review';
import { api } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { useRuns } from '../runs/store.ts';

const NONE: LineComment[] = [];
const useStored = create<Record<string, LineComment[]>>(() => ({}));

export function useComments(run: string): LineComment[] {
  // The command line can send them too, which changes the run.
  const updatedAt = useRuns(({ detail }) => detail.value?.run.updatedAt);
  useEffect(() => attempt(() => keepComments(run, api.comments({ run }))), [run, updatedAt]);
  return useStored((stored) => stored[run] ?? NONE);
}

export async function keepComments(run: string, reading: Promise<LineComment[]>): Promise<void> {
  useStored.setState({ [run]: await reading });
}
