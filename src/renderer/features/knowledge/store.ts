import { create } from 'zustand';
import type { KnowledgeFile } from '#shared/knowledge';
import { events } from '../../app/connection.ts';

export const TABS = ['Files', 'Tasks', 'Preview'] as const;

/** An edit that has not been saved, and the file as it was when the edit began. */
export interface Draft {
  text: string;
  base: KnowledgeFile | null;
}

interface MemoryState {
  /** Rises whenever a file of the folder changes. */
  revision: number;
  tab: (typeof TABS)[number];
  path: string | null;
  query: string;
  /** By path. They outlast the page, so that looking at a run loses no edit. */
  drafts: Record<string, Draft | undefined>;
}

export const useMemory = create<MemoryState>(() => ({ revision: 0, tab: 'Files', path: null, query: '', drafts: {} }));

events.knowledgeChanged = refreshMemory;

export function refreshMemory(): void {
  useMemory.setState(({ revision }) => ({ revision: revision + 1 }));
}

export function showFile(path: string): void {
  useMemory.setState({ tab: 'Files', path });
}

export function setDraft(path: string, draft: Draft | undefined): void {
  useMemory.setState(({ drafts }) => ({ drafts: { ...drafts, [path]: draft } }));
}
