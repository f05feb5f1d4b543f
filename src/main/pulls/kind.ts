import type { RunKind } from '../runs/kind.ts';
import { createEffects } from './effects.ts';
import { connectToPull } from './github/forge.ts';
import { next } from './next.ts';

export const pull: RunKind = { next, effects: createEffects({ connect: connectToPull }) };
