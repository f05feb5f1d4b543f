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
  /** By path. They outlast the page and the window. */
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

/** Every project's window has the same storage. */
let draftsKey: string | null = null;

export function restoreDrafts(root: string): void {
  if (draftsKey !== null) return;
  draftsKey = `memory-drafts:${root}`;
  useMemory.setState({ drafts: JSON.parse(localStorage.getItem(draftsKey) ?? '{}') as MemoryState['drafts'] });
}

export function setDraft(path: string, draft: Draft | undefined): void {
  const drafts = { ...useMemory.getState().drafts, [path]: draft };
  useMemory.setState({ drafts });
  if (draftsKey === null) return;
  try {
    localStorage.setItem(draftsKey, JSON.stringify(drafts));
  } catch {
    // Past the storage's quota. An older draft must not come back as if it were the latest.
    localStorage.removeItem(draftsKey);
  }
}
