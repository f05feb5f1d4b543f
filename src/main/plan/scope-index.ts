import { fixedPrefix, overlaps, type ScopeShape } from '../runs/scope.ts';

/** The fixed start and end of a glob's last name. */
interface Ends {
  start: string;
  end: string;
}

interface Claim extends Ends {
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
      const claim = { glob, wave, ...endsOf(glob) };
      claimsIn(this.#at, own).push(claim);
      for (const folder of above) claimsIn(this.#below, folder).push(claim);
    }
  }

  firstFreeWave(shape: ScopeShape, earliest: number): number {
    const taken = new Set<number>();
    for (const glob of shape) {
      const { own, above } = placesOf(glob);
      const near = [this.#below.get(own), ...[own, ...above].map((folder) => this.#at.get(folder))];
      const ends = endsOf(glob);
      for (const claims of near) {
        for (const claim of claims ?? []) {
          if (claim.wave < earliest || taken.has(claim.wave) || !mayBeOneName(ends, claim)) continue;
          if (overlaps([glob], [claim.glob])) taken.add(claim.wave);
        }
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

function endsOf(glob: string[]): Ends {
  const fixed = (glob.at(-1) ?? '').split(/[*?]/);
  return { start: fixed[0] ?? '', end: fixed.at(-1) ?? '' };
}

/** Globs that start with a wildcard are all on one path, so this quick test is what tells most of them apart. */
function mayBeOneName(one: Ends, other: Ends): boolean {
  return (
    (one.start.startsWith(other.start) || other.start.startsWith(one.start)) &&
    (one.end.endsWith(other.end) || other.end.endsWith(one.end))
  );
}

function claimsIn(claims: Map<string, Claim[]>, folder: string): Claim[] {
  const found = claims.get(folder) ?? [];
  claims.set(folder, found);
  return found;
}
