import { type Dossier, STOP } from '#shared/dossier';
import { someOf } from '#shared/text';
import type { FloorEdit } from '../../lanes/commit.ts';
import type { Work } from '../work.ts';
import { skipOption } from './options.ts';

export function floorEditDossier({ run, state: { task }, lane }: Work, edits: FloorEdit[]): Dossier {
  return {
    form: 'recommendation',
    gate: 'floor',
    title: `Task ${task.id} changed ${someOf(
      edits.map(({ path }) => path),
      3,
    )}`,
    why: 'Such a file can act outside the repository, and the plan that you approved did not list it. That needs you at every autonomy level.',
    verified: [{ text: 'The change is only in its lane. Nothing has been verified or landed with it', passed: true }],
    risks: edits.map(({ path, kind }) => `${path} is a ${kind} file`),
    recommended: 'revert',
    confidence: 'low',
    rationale: 'Read the change. If the task needs it, allow it; if not, the rest is verified without it.',
    output: edits.map(({ excerpt }) => excerpt).join('\n'),
    task: task.id,
    lane,
    options: [
      {
        id: 'revert',
        label: 'Revert those files',
        effect: 'Keeps the rest and verifies it. The edits are saved under a ref.',
      },
      {
        id: 'allow',
        label: 'Allow this change',
        effect: 'Covers these files as they are now. A further edit asks again.',
        note: 'optional',
      },
      skipOption(run, task),
      STOP,
    ],
  };
}
