/** What a finished run opens on. */
export interface Outcome {
  verified: string[];
  notVerified: string[];
  leftForYou: string[];
}

export function leftToMerge(branch: string): string {
  return `Review ${branch} and merge it yourself. Espalier never merges.`;
}
