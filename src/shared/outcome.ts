/** What a finished run opens on. */
export interface Outcome {
  verified: string[];
  notVerified: string[];
  leftForYou: string[];
}
