// What G1 says of a plan's contracts and its design.
import { termsOf } from '#shared/contract';
import type { Evidence } from '#shared/dossier';
import { count, someOf } from '#shared/text';
import type { PlannedRun } from '../context.ts';
import { ceremonyOf } from '../contracts/ceremony.ts';

const MAX_LISTED = 10;

export function contractEvidence({ plan, progress: { contract, design } }: PlannedRun): Evidence[] {
  const { surfaces = [], criteria } = plan;
  if (surfaces.length === 0 || !contract) return [];
  const names = someOf(surfaces.map(({ id }) => id));
  const terms = count(surfaces.flatMap(termsOf).length, 'term');
  const texts = [
    contract.gaps.length === 0 &&
      `The contract of ${names} has ${terms} and ${count(criteria.length, 'criterion', 'criteria')}, with no gap`,
    contract.existing.length > 0 &&
      contract.changes.length === 0 &&
      `Nothing that was agreed for ${someOf(contract.existing)} changes`,
    design && `The design covers ${someOf(design.wireframes.map(({ screen }) => screen))}`,
  ];
  return texts.filter((text) => typeof text === 'string').map((text) => ({ text, passed: true }));
}

export function contractRisks({ plan, input, progress: { contract, missed = [] } }: PlannedRun): string[] {
  const isDue = input.revision.plan === null && !ceremonyOf(input).isQuick;
  return [
    ...[contract?.changes, contract?.gaps, contract?.raised].flatMap((items = []) => shortened(items)),
    ...(isDue && !plan.surfaces?.length ? ['The lead wrote no contract'] : []),
    ...missed,
  ];
}

function shortened(items: string[]): string[] {
  const hidden = items.length - MAX_LISTED;
  return hidden > 0
    ? [...items.slice(0, MAX_LISTED), `There are ${hidden} more like that, under Contract or in \`espalier contract\``]
    : items;
}
