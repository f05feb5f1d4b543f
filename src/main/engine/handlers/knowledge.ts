import type { knowledgeInputs } from '#shared/api/knowledge';
import { UserError } from '#shared/errors';
import { SMALLEST_LIMIT } from '#shared/knowledge';
import { readKnowledgeFile, saveKnowledgeFile, searchKnowledge } from '../../knowledge/edit.ts';
import { libraryOf } from '../../knowledge/library.ts';
import { readTasks } from '../../knowledge/tasks/list.ts';
import { initKnowledge, updateTemplates } from '../../knowledge/templates.ts';
import type { Project } from '../../lanes/lane.ts';
import { globProblems } from '../../runs/context/layers.ts';
import { previewInjection } from '../../runs/injection.ts';
import { findInjected, listInjections } from '../../store/injections.ts';
import { getRun } from '../../store/runs.ts';
import type { Handlers } from './context.ts';

export const knowledgeHandlers: Handlers<keyof typeof knowledgeInputs> = {
  knowledge: async ({ project }) => {
    const snapshot = await libraryOf(project).snapshot();
    const { folder, files } = snapshot;
    const problems = [...snapshot.problems, ...globProblems(snapshot), ...readTasks(folder).problems];
    return { root: folder.root, folder: folder.name, isOn: folder.isOn, files, problems };
  },

  initKnowledge: ({ project }) => change(project, initKnowledge),

  updateTemplates: ({ project }, options) => change(project, (root) => updateTemplates(root, options)),

  readKnowledge: ({ project }, { path }) => readKnowledgeFile(project.paths.root, path),

  saveKnowledge: ({ project }, { path, text, version }) =>
    change(project, (root) => saveKnowledgeFile(root, path, text, version)),

  searchKnowledge: ({ project }, { query }) => searchKnowledge(libraryOf(project), query),

  previewInjection: ({ project }, { scope, reviewer = false, limit = SMALLEST_LIMIT }) =>
    previewInjection(project, { scope, isReviewer: reviewer }, limit),

  listInjections: ({ project: { store } }, { run, lane }) => listInjections(store, getRun(store, run).id, lane),

  readInjection: ({ project: { store } }, { run, id }) => {
    const injected = findInjected(store, getRun(store, run).id, id);
    if (injected) return injected;
    throw new UserError(
      'not_found',
      `This run has no injection ${id}. \`espalier memory injected ${run}\` lists them.`,
    );
  },
};

function change<Result>(project: Project, write: (root: string) => Result): Result {
  const result = write(project.paths.root);
  libraryOf(project).changed();
  return result;
}
