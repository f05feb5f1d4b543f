import { z } from 'zod';
import { text } from '../lenient.ts';
import type { ProfilesView } from '../profiles.ts';
import { nothing } from './inputs.ts';

export const gateInputs = {
  profiles: nothing,
  /** `path` is that of one of the run's screenshots. */
  readScreenshot: z.object({ run: text, path: z.string() }),
};

export interface GateOutputs {
  profiles: ProfilesView;
  /** A PNG, in base64. */
  readScreenshot: string;
}
