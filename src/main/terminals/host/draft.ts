const PASTE_START = '\x1b[200~';
const CLEARS = new Set(['\r', '\x03', '\x15']);
const ERASES = new Set(['\x7f', '\b']);

/** About how many characters a person has typed and not sent, after these keys. */
export function draftLength(before: number, keys: string): number {
  if (keys.startsWith(PASTE_START)) return before + keys.length;
  // Arrows, the mouse, focus and the terminal's own replies.
  if (keys.startsWith('\x1b')) return before;
  let length = before;
  for (const key of keys) {
    if (CLEARS.has(key)) length = 0;
    else if (ERASES.has(key)) length = Math.max(0, length - 1);
    else if (key >= ' ') length++;
  }
  return length;
}
