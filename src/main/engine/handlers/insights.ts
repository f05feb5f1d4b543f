import type { insightInputs } from '#shared/api/insights';
import { exportEvents } from '../../runs/insights/export.ts';
import { readInsights, startOf } from '../../runs/insights/read.ts';
import { projectMask } from '../../runs/report/secrets.ts';
import { listCopiedPatterns } from '../../store/insights.ts';
import type { Handlers } from './context.ts';

const DEFAULT_DAYS = 30;

export const insightHandlers: Handlers<keyof typeof insightInputs> = {
  insights: ({ project }, { days = DEFAULT_DAYS }) => readInsights(project.store, days),

  exportInsights: async ({ project: { store, paths } }, { days = DEFAULT_DAYS, folder }) => {
    const mask = await projectMask(paths.root, listCopiedPatterns(store));
    return exportEvents(store, startOf(days), folder, mask);
  },
};
