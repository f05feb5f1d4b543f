import { fixedPrefix, overlaps, type ScopeShape } from '../runs/scope.ts';

interface Claim {
  glob: string[];
  wave: number;
}

/** The scopes that each Wave holds, by folder, so that a scope is compared only with those on its own path. */
export class ScopeIndex {
  /** Claims by their fixed prefix, and by each folder above it. */
  readonly #at: Map<string, Claim[]> = new Map();
  readonly #below: Map<string, Claim[]> = new Map();

  add(shape: ScopeShape, wave: number): void {
    for (const glob of shape) {
      const { own, above } = placesOf(glob);
      claimsIn(this.#at, own).push({ glob, wave });
      for (const folder of above) claimsIn(this.#below, folder).push({ glob, wave });
    }
  }

  firstFreeWave(shape: ScopeShape, earliest: number): number {
    const taken = new Set<number>();
    for (const glob of shape) {
      const { own, above } = placesOf(glob);
      const near = [this.#below.get(own), ...[own, ...above].map((folder) => this.#at.get(folder))];
      for (const claim of near.flatMap((claims) => claims ?? [])) {
        if (claim.wave >= earliest && !taken.has(claim.wave) && overlaps([glob], [claim.glob])) taken.add(claim.wave);
      }
    }
    let wave = earliest;
    while (taken.has(wave)) wave++;
    return wave;
  }
}

function placesOf(glob: string[]): { own: string; above: string[] } {
  const prefix = fixedPrefix(glob);
  return { own: prefix.join('/'), above: prefix.map((_segment, depth) => prefix.slice(0, depth).join('/')) };
}

function claimsIn(claims: Map<string, Claim[]>, folder: string): Claim[] {
  const found = claims.get(folder) ?? [];
  claims.set(folder, found);
  return found;
}
