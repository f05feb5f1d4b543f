// The part of a run's input that concerns the project's memory. A run without it leaves that memory alone.
import type { SpecProposal } from '#shared/tasks';

export interface MemoryInput {
  /** The knowledge folder's name, and the checkout that holds it. */
  folder: string;
  root: string;
  developer: string;
  /** The recent entries, as they were when the run started. */
  journal: string;
  /** The task that was there before the run. Without one, the run makes its own. */
  adopted: { name: string; title: string; prd: string } | null;
  parent: string | null;
  /** What has been added since Finish, oldest first. It only grows. */
  additions: Addition[];
}

export type Addition = { proposal: SpecProposal; isAccepted: boolean } | { pullUrl: string };

export function memoryOf(input: unknown): MemoryInput | undefined {
  return (input as { memory?: MemoryInput }).memory;
}

export function withAddition(input: unknown, addition: Addition): unknown {
  const memory = memoryOf(input);
  return memory ? { ...(input as object), memory: { ...memory, additions: [...memory.additions, addition] } } : input;
}
