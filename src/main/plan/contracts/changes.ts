// What a plan changes of what was agreed before. An addition is no change.
import { type Contracts, tagsOf, termsOf } from '#shared/contract';
import { type Criterion, RISKS, type Surface, surfaceIdOf } from '#shared/plan';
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
  return [
    ...[...tagsOf(before), ...termsOf(before)].flatMap(([name, was]) =>
      describe(`${before.id} ${name}`, was, now.get(name)),
    ),
    ...dropped(before.id, 'routes', before.routes, after.routes),
  ];
}

function criterionChanges(before: Criterion, after: Criterion | undefined): string[] {
  const { id } = before;
  if (!after) return describe(id, before.text, undefined);
  const isLowered = RISKS.indexOf(after.risk) < RISKS.indexOf(before.risk);
  const field = (name: string, was?: string, now?: string): string[] => describe([id, name].join(' '), was, now);
  return [
    ...describe(id, before.text, after.text),
    ...(isLowered ? field('risk', before.risk, after.risk) : []),
    ...field('class', before.class, after.class),
    ...field('surface', surfaceIdOf(before), surfaceIdOf(after)),
    ...dropped(id, 'source', before.source, after.source),
    ...dropped(id, 'after', before.after, after.after),
  ];
}

function dropped(id: string, name: string, was: string[] = [], now: string[] = []): string[] {
  const gone = [...new Set(was).difference(new Set(now))];
  return gone.length > 0 ? describe([id, name].join(' '), gone.join(', '), undefined) : [];
}

function describe(what: string, was: string | undefined, now: string | undefined): string[] {
  if (was === undefined) return [];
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
