// The `pulls` key of the config.
import { z } from 'zod';
import { listOf, text } from './lenient.ts';
import { MAX_FIXES } from './pull.ts';

const TOO_MANY = `must be a whole number from 1 to ${MAX_FIXES}`;
const login = text.regex(/^@?\w[\w.-]*(\[bot\])?$/, 'must be one login on GitHub, such as coderabbitai');

export const pullFields = {
  fixes: z.coerce.number({ error: TOO_MANY }).int(TOO_MANY).min(1, TOO_MANY).max(MAX_FIXES, TOO_MANY).optional(),
  bots: listOf(login).optional(),
  maintainers: listOf(login).optional(),
};

export interface PullSettings {
  fixes: number;
  /** Seconds between two looks at a pull request. */
  poll: number;
  /** The bots whose review comments may start a fix. */
  bots: string[];
  /** Whose may, where GitHub does not tell the user who has write access. */
  maintainers: string[];
}

export const PULL_DEFAULTS: PullSettings = { fixes: MAX_FIXES, poll: 30, bots: [], maintainers: [] };
