import { knowledgeFolder } from '../../knowledge/folder.ts';
import { findTaskPlaces } from '../../knowledge/tasks/list.ts';
import { freeName, localDate } from '../../knowledge/tasks/names.ts';
import { formatManifest, type ManifestEntry } from '../../knowledge/manifest.ts';
import { findRunTask, type RunTaskRow, saveRunTask } from '../../store/run-tasks.ts';
import type { Step } from '../step.ts';
import type { MemoryInput } from './input.ts';

/** What the lead leaves for the workers and the reviewer. */
export interface TaskNotes {
  implement: ManifestEntry[];
  check: ManifestEntry[];
  research: string;
}

export interface TaskState extends Pick<MemoryInput, 'adopted' | 'parent'> {
  status: 'planning' | 'in_progress';
  prd: string;
  /** Without them, the earlier ones stay. */
  notes?: TaskNotes;
}

export function saveTask(step: Step, { adopted, parent, status, prd, notes }: TaskState): null {
  const { project, run } = step;
  const earlier = findRunTask(project.store, run.id);
  saveRunTask(project.store, {
    run: run.id,
    name: adopted?.name ?? (earlier && run.branchTip !== null ? earlier.name : newName(step)),
    adopted: adopted !== null,
    parent,
    status,
    title: adopted?.title ?? run.title,
    prd: adopted?.prd || prd,
    implementRows: notes ? formatManifest(notes.implement) : (earlier?.implementRows ?? ''),
    checkRows: notes ? formatManifest(notes.check) : (earlier?.checkRows ?? ''),
    research: notes?.research ?? earlier?.research ?? '',
  });
  return null;
}

export function requireRunTask({ project, run }: Step): RunTaskRow {
  const row = findRunTask(project.store, run.id);
  if (!row) throw new Error(`Run ${run.id} has no task.`);
  return row;
}

/** From the branch's name, which no other run has. */
function newName({ project, run }: Step): string {
  const taken = findTaskPlaces(knowledgeFolder(project.paths.root)).map(({ name }) => name);
  return freeName(`${localDate(run.createdAt).slice(5)}-${run.branch.replace(/^espalier./, '')}`, new Set(taken));
}
