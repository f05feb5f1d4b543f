// A plan adds to a contract and changes what it names. What it leaves out stays, so nothing is lost by an omission.
import type { Contracts } from '#shared/contract';
import { type Criterion, type Surface, surfaceIdOf } from '#shared/plan';

export function mergeContracts(earlier: Contracts, later: Contracts): Contracts {
  const surfaces = new Map(earlier.surfaces.map((surface) => [surface.id, surface]));
  for (const surface of later.surfaces) surfaces.set(surface.id, mergeSurface(surfaces.get(surface.id), surface));
  const kept = earlier.criteria.filter(
    (criterion) => !surfaces.get(surfaceIdOf(criterion) ?? '')?.remove?.includes(criterion.id),
  );
  const restated = completeCriteria(kept, later.criteria);
  const criteria = new Map([...kept, ...restated].map((criterion) => [criterion.id, criterion]));
  return { surfaces: [...surfaces.values()], criteria: [...criteria.values()] };
}

/** Gives each of `later` what it leaves out of the earlier criterion of its id. */
export function completeCriteria(earlier: Criterion[], later: Criterion[]): Criterion[] {
  const byId = new Map(earlier.map((criterion) => [criterion.id, criterion]));
  return later.map((criterion) => overlay(byId.get(criterion.id), criterion));
}

function mergeSurface(earlier: Surface | undefined, later: Surface): Surface {
  const removed = new Set(later.remove?.map((id) => id.toUpperCase()));
  const kept = Object.entries(earlier?.terms ?? {}).filter(([id]) => !removed.has(id));
  return { ...overlay(earlier, later), terms: { ...Object.fromEntries(kept), ...later.terms } };
}

function overlay<Fields extends object>(earlier: Fields | undefined, later: Fields): Fields {
  const given = Object.entries(later).filter(([, value]) => value !== undefined);
  return { ...later, ...earlier, ...Object.fromEntries(given) };
}
