import { type Dossier, STOP } from '#shared/dossier';
import { count, someOf } from '#shared/text';
import type { Stray } from '../keep-scope.ts';
import type { Work } from '../work.ts';
import { skipOption } from './options.ts';

export function scopeDossier({ run, state: { task }, lane }: Work, strays: Stray[]): Dossier {
  const paths = strays.map(({ path }) => path);
  const owners = [...new Set(strays.flatMap(({ owner }) => owner ?? []))];
  const contracts = strays.filter(({ isContract }) => isContract).map(({ path }) => path);
  return {
    form: 'recommendation',
    gate: 'G3',
    title: `Task ${task.id} keeps changing ${count(paths.length, 'file')} outside its scope`,
    why: 'It was sent back twice to revert or justify them. Nothing outside the approved scope lands without a reason.',
    verified: [{ text: `Changed ${someOf(paths)}; its scope is ${someOf(task.scope)}`, passed: false }],
    risks: [
      contracts.length > 0 && `Allowing ${someOf(contracts)} changes a contract, and G1 did not show that`,
      owners.length > 0 && `Those files also belong to ${someOf(owners)}, so allowing them may cause a conflict`,
    ].filter((risk) => risk !== false),
    recommended: 'revert',
    confidence: 'medium',
    rationale: 'If the task needs those edits, its verify command will fail without them and it gets its repairs.',
    task: task.id,
    lane,
    options: [
      {
        id: 'revert',
        label: 'Revert those files',
        effect: 'Keeps the rest and verifies it. The reverted edits are saved under a ref.',
      },
      {
        id: 'widen',
        label: 'Allow them',
        effect: 'Widens the scope. The reviewer and the report are told.',
        note: 'optional',
      },
      skipOption(run, task),
      STOP,
    ],
  };
}
