// Trellis gives a new project the layers `backend` and `frontend`, whatever its folders are called.
import { posix } from 'node:path';

export const SIDES = ['backend', 'frontend'] as const;
export type Side = (typeof SIDES)[number];

const EXTENSIONS: Record<Side, RegExp> = {
  backend: /^\.(py|go|rs|java|scala|rb|php|cs|exs?|sql|prisma)$/,
  frontend: /^\.([jt]sx|vue|svelte|astro|s?css|sass|less|html)$/,
};
const FOLDERS: Record<Side, RegExp> = {
  backend: /^(server|api|controllers?|middlewares?|db|database|migrations)$/,
  frontend: /^(client|ui|web|components?|pages|views|hooks|styles)$/,
};
/** A script, or a folder. */
const EITHER = /^(\.[cm]?[jt]s|\.\*)?$/;

export function isSide(layer: string): layer is Side {
  return Object.hasOwn(EXTENSIONS, layer);
}

/** Of a glob's segments. `either` for code that could be on both sides, and null for what is not code. */
export function sideOf(segments: string[]): Side | 'either' | null {
  const extension = posix.extname(segments.at(-1) ?? '');
  const byExtension = SIDES.find((side) => EXTENSIONS[side].test(extension));
  if (byExtension) return byExtension;
  if (!EITHER.test(extension) || /^(docs?|\..+)$/.test(segments[0] ?? '')) return null;
  const [byFolder, other] = SIDES.filter((side) => segments.some((name) => FOLDERS[side].test(name)));
  return byFolder && !other ? byFolder : 'either';
}
