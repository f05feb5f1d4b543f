// A plan adds to a contract and changes what it names. What it leaves out stays, so nothing is lost by an omission.
import type { Contracts } from '#shared/contract';
import { type Surface, surfaceIdOf } from '#shared/plan';

export function mergeContracts(earlier: Contracts, later: Contracts): Contracts {
  const surfaces = new Map(earlier.surfaces.map((surface) => [surface.id, surface]));
  for (const surface of later.surfaces) surfaces.set(surface.id, mergeSurface(surfaces.get(surface.id), surface));
  const kept = earlier.criteria.filter(
    (criterion) => !surfaces.get(surfaceIdOf(criterion) ?? '')?.remove?.includes(criterion.id),
  );
  const criteria = new Map([...kept, ...later.criteria].map((criterion) => [criterion.id, criterion]));
  return { surfaces: [...surfaces.values()], criteria: [...criteria.values()] };
}

function mergeSurface(earlier: Surface | undefined, later: Surface): Surface {
  const removed = new Set(later.remove?.map((id) => id.toUpperCase()));
  const kept = Object.entries(earlier?.terms ?? {}).filter(([id]) => !removed.has(id));
  const given = Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined));
  return { ...later, ...earlier, ...given, terms: { ...Object.fromEntries(kept), ...later.terms } };
}
