// What a plan's contract lacks. Of a plan with no surfaces, only a task for each criterion is asked.
import { type Contracts, termsOf } from '#shared/contract';
import { type Criterion, type Plan, type Surface, surfaceIdOf, TAGS, type TermId } from '#shared/plan';
import { someOf } from '#shared/text';
import { ALWAYS_PASSES } from '../lint.ts';

/** What an interview always covers: each state, failures, authority, and transitions or concurrency. */
const ALWAYS_COVERED: TermId[][] = [['I3'], ['T3'], ['I5'], ['I4', 'I6']];

/** `whole` is the plan's contracts with the earlier ones. */
export function findGaps(plan: Plan, whole: Contracts): string[] {
  const cited = Map.groupBy(whole.criteria, surfaceIdOf);
  return [
    ...findUncovered(plan),
    ...criterionGaps(plan, whole),
    ...(plan.surfaces ?? []).flatMap((surface) => surfaceGaps(surface, cited.get(surface.id) ?? [])),
  ];
}

export function findUncovered({ criteria, tasks }: Plan): string[] {
  const covered = new Set(tasks.flatMap((task) => task.criteria));
  const uncovered = criteria.map(({ id }) => id).filter((id) => !covered.has(id));
  return uncovered.length > 0 ? [`No task covers ${someOf(uncovered)}`] : [];
}

function criterionGaps({ criteria, tasks }: Plan, whole: Contracts): string[] {
  const surfaces = new Map(whole.surfaces.map((surface) => [surface.id, surface]));
  const known = new Set(whole.criteria.map(({ id }) => id));
  const covered = new Set(tasks.flatMap((task) => task.criteria));
  const checked = new Set(tasks.filter(({ verify }) => !ALWAYS_PASSES.test(verify)).flatMap((task) => task.criteria));
  const circular = inOrAfterCycle(whole.criteria, known);
  const about = (isSo: (criterion: Criterion) => boolean, word: (ids: string) => string): string[] => {
    const ids = criteria.filter(isSo).map(({ id }) => id);
    return ids.length > 0 ? [word(someOf(ids))] : [];
  };
  const isOrphan = (criterion: Criterion): boolean => {
    const terms = surfaces.get(surfaceIdOf(criterion) ?? '')?.terms ?? {};
    return !criterion.source?.length || criterion.source.some((id) => terms[id] === undefined);
  };
  return [
    ...about(isOrphan, (ids) => `No term of a contract is the source of ${ids}`),
    ...about(
      ({ id }) => covered.has(id) && !checked.has(id),
      (ids) => `No check that can fail guards ${ids}`,
    ),
    ...about(
      ({ after = [] }) => after.some((id) => !known.has(id)),
      (ids) => `A dependency of ${ids} is not a criterion`,
    ),
    ...about(
      ({ id }) => circular.has(id),
      (ids) => `The dependencies of ${ids} run in a circle`,
    ),
    ...about(
      (criterion) => !criterion.class,
      (ids) => `No class is given for ${ids}`,
    ),
    ...about(
      (criterion) => /^AC-(.+)-\d+$/.exec(criterion.id)?.[1]?.toLowerCase() !== (surfaceIdOf(criterion) ?? ''),
      (ids) => `Not named in the form AC-<surface>-<n>: ${ids}`,
    ),
  ];
}

function surfaceGaps(surface: Surface, criteria: Criterion[]): string[] {
  const cited = new Set(criteria.flatMap(({ source = [] }) => source));
  const uncited = termsOf(surface).flatMap(([id]) => (cited.has(id) ? [] : id));
  const uncovered = ALWAYS_COVERED.filter((ids) => ids.every((id) => surface.terms[id] === undefined));
  const untagged = TAGS.filter((tag) => surface[tag] === undefined);
  return [
    uncited.length > 0 && `No criterion comes from ${uncited.join(', ')} of ${surface.id}`,
    uncovered.length > 0 &&
      `The contract of ${surface.id} lacks ${uncovered.map((ids) => ids.join('/')).join(', ')}. States (I3), failures (T3), authority (I5) and transitions or concurrency (I4/I6) are always covered`,
    untagged.length > 0 && `The surface ${surface.id} has no tag for ${untagged.join(', ')}`,
  ].filter((gap) => gap !== false);
}

/** What is left once everything whose dependencies can be met has been taken away. */
function inOrAfterCycle(criteria: Criterion[], known: Set<string>): Set<string> {
  const waiting = new Map(criteria.map(({ id, after }) => [id, new Set(after).intersection(known)]));
  const edges = criteria.flatMap(({ id, after = [] }) => after.map((needed) => ({ id, needed })));
  const dependants = Map.groupBy(edges, ({ needed }) => needed);
  // Grows while it is read.
  const met = new Set([...known].filter((id) => waiting.get(id)?.size === 0));
  for (const needed of met) {
    for (const { id } of dependants.get(needed) ?? []) {
      waiting.get(id)?.delete(needed);
      if (waiting.get(id)?.size === 0) met.add(id);
    }
  }
  return known.difference(met);
}
