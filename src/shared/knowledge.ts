/** Something wrong with a file of the knowledge folder. The rest still loads. */
export interface FileProblem {
  /** From the repository's root. */
  file: string;
  line: number | null;
  /** A sentence that names the cause and the remedy. */
  message: string;
}

export function describeProblem({ file, line, message }: FileProblem): string {
  return `${file}${line === null ? '' : `:${line}`}: ${message}`;
}

/** What fits in one of Claude Code's hooks, which is the least of any CLI. In characters. */
export const SMALLEST_LIMIT = 9000;

export interface KnowledgeListing {
  /** The checkout that holds the folder. */
  root: string;
  folder: string;
  isOn: boolean;
  /** From the repository's root, in order. */
  files: string[];
  problems: FileProblem[];
}

export interface KnowledgeFile {
  path: string;
  text: string;
  /** A hash of what is on disk. Saving needs it, so that no other edit is overwritten. */
  version: string;
}

export interface SearchHit {
  path: string;
  /** Null when the path itself matches. */
  line: number | null;
  text: string;
}

export const MOMENT_NAMES = {
  start: 'Start',
  turn: 'Turn',
  compaction: 'After compaction',
  subagent: 'Sub-agent',
} as const;

export type Moment = keyof typeof MOMENT_NAMES;

export interface InjectedPart {
  /** A file's path, or what else it is. */
  source: string;
  given: 'in full' | 'in part' | 'by path' | 'left out';
  reason: string;
}

export interface Injected {
  text: string;
  parts: InjectedPart[];
}

export interface InjectionEntry {
  id: number;
  lane: string;
  at: number;
  moment: Moment;
  via: 'hook' | 'prompt';
  characters: number;
}

export interface TemplateChange {
  path: string;
  action: 'added' | 'replaced' | 'removed' | 'kept' | 'current';
  why: string;
  backup?: string;
}

export interface TemplateUpdate {
  folder: string;
  changes: TemplateChange[];
  /** Whether the change is one that needs `--migrate`. */
  isBreaking: boolean;
}
