// The lab being written. It outlives a visit to another page.
import { create } from 'zustand';
import { DEFAULT_RUNS, type LabFile, type Metric, type WrittenHypothesis } from '#shared/lab';
import { desktop } from '../../app/connection.ts';
import { linesOf } from '../../ui/form.tsx';
import { editDraft } from '../request/store.ts';
import { showPage } from '../runs/store.ts';

/** One row of the form. Whatever is empty takes its default. */
export interface Entry {
  key: string;
  /** These two come only from a lab file. */
  id?: string;
  timeout?: string;
  text: string;
  agent: string;
  model: string;
}

export interface LabDraft {
  source: 'written' | 'lead' | 'agents';
  question: string;
  hypotheses: Entry[];
  agents: Entry[];
  /** Whether `agents` each try every written hypothesis, as a lab file can ask. */
  isCrossed: boolean;
  command: string;
  goal: Metric['goal'];
  runs: string;
  name: string;
  unit: string;
  protect: string;
  timeout: string;
}

export const useLabDraft = create<LabDraft>(() => toDraft(null));

export function editLab(changes: Partial<LabDraft>): void {
  useLabDraft.setState(changes);
}

/** The metric and the limits stay, because the next question is often about the same benchmark. */
export function clearQuestion(): void {
  const { question, hypotheses, isCrossed } = toDraft(null);
  editLab({ question, hypotheses, isCrossed });
}

export function showLabForm(): void {
  editDraft({ mode: 'lab' });
  showPage({ kind: 'request' });
}

/** It fills the form, so that the user sees the file's command before it runs. */
export async function openLabFile(): Promise<void> {
  const file = await desktop.chooseLabFile();
  if (!file) return;
  editLab(toDraft(file));
  showLabForm();
}

export function newEntry(fields: Partial<Entry> = {}): Entry {
  return { key: crypto.randomUUID(), text: '', agent: '', model: '', ...fields };
}

export function toHypothesis({ id, text, agent, model }: Entry): WrittenHypothesis {
  return { id, text, agent: agent ? { agent } : undefined, model: given(model) };
}

/** What a lab file would hold. The engine validates it. */
export function toLab(draft: LabDraft): unknown {
  const { source, question, command, goal, runs, name, unit } = draft;
  const written = source === 'written' ? draft.hypotheses.filter(({ text }) => given(text)) : [];
  const agents = usesAgents(draft) ? draft.agents : [];
  return {
    question,
    hypotheses: written.map((entry) => ({ ...toHypothesis(entry), timeout: entry.timeout })),
    agents: agents.map(({ agent, model }) => ({ agent, model: given(model) })),
    metric: given(command) && { command, goal, runs: given(runs), name: given(name), unit: given(unit) },
    protect: linesOf(draft.protect),
    timeout: given(draft.timeout),
  };
}

export function usesAgents({ source, isCrossed }: LabDraft): boolean {
  return source === 'agents' || (source === 'written' && isCrossed);
}

function toDraft(file: LabFile | null): LabDraft {
  const { question = '', hypotheses = [], agents = [], metric, protect = [], timeout } = file ?? {};
  const orBlank = (entries: Entry[]): Entry[] => (entries.length > 0 ? entries : [newEntry(), newEntry()]);
  const unwritten = agents.length > 0 ? 'agents' : 'lead';
  return {
    source: file && hypotheses.length === 0 ? unwritten : 'written',
    question,
    hypotheses: orBlank(
      hypotheses.map(({ id, text, agent, model, timeout: own }) =>
        newEntry({
          id,
          timeout: own ? formatTimeout(own) : undefined,
          text,
          agent: agent?.agent ?? '',
          model: model ?? agent?.model ?? '',
        }),
      ),
    ),
    agents: orBlank(agents.map(({ agent, model = '' }) => newEntry({ agent, model }))),
    isCrossed: hypotheses.length > 0 && agents.length > 0,
    command: metric?.command ?? '',
    goal: metric?.goal ?? 'min',
    runs: String(metric?.runs ?? DEFAULT_RUNS),
    name: metric?.name ?? '',
    unit: metric?.unit ?? '',
    protect: protect.join('\n'),
    timeout: timeout ? formatTimeout(timeout) : '',
  };
}

export function formatTimeout(seconds: number): string {
  return seconds % 60 === 0 ? `${seconds / 60}m` : `${seconds}s`;
}

function given(text: string): string | undefined {
  return text.trim() || undefined;
}
