// What a plan changes of what was agreed before. An addition is no change.
import { type Contracts, tagsOf, termsOf } from '#shared/contract';
import { type Criterion, RISKS, type Surface } from '#shared/plan';
import { headline } from '#shared/text';

const MAX_QUOTED_LENGTH = 300;

export function contractChanges(before: Contracts, after: Contracts): string[] {
  const surfaces = new Map(after.surfaces.map((surface) => [surface.id, surface]));
  const criteria = new Map(after.criteria.map((criterion) => [criterion.id, criterion]));
  return [
    ...before.surfaces.flatMap((surface) => surfaceChanges(surface, surfaces.get(surface.id) ?? surface)),
    ...before.criteria.flatMap((criterion) => criterionChanges(criterion, criteria.get(criterion.id))),
  ];
}

function surfaceChanges(before: Surface, after: Surface): string[] {
  const now = new Map([...tagsOf(after), ...termsOf(after)]);
  return [...tagsOf(before), ...termsOf(before)].flatMap(([name, was]) =>
    describe(`${before.id} ${name}`, was, now.get(name)),
  );
}

function criterionChanges(before: Criterion, after: Criterion | undefined): string[] {
  const isLowered = after && RISKS.indexOf(after.risk) < RISKS.indexOf(before.risk);
  return [
    ...describe(before.id, before.text, after?.text),
    ...(isLowered ? describe(`${before.id} risk`, before.risk, after.risk) : []),
  ];
}

function describe(what: string, was: string, now: string | undefined): string[] {
  if (now === undefined) return [`Deletes ${what} from the contract: "${quote(was)}"`];
  if (oneLine(now) === oneLine(was)) return [];
  return [`Changes ${what} in the contract from "${quote(was)}" to "${quote(now)}"`];
}

function quote(text: string): string {
  return headline(oneLine(text), MAX_QUOTED_LENGTH);
}

function oneLine(text: string): string {
  return text.replaceAll(/\s+/g, ' ');
}
