// Fits documents into a number of characters. What does not fit is named, and nothing is cut without saying so.
import { posix } from 'node:path';
import type { Injected, InjectedPart } from '#shared/knowledge';
import { headline, someOf } from '#shared/text';

/** The share of the room that is kept for naming what did not fit. */
const LIST_SHARE = 0.25;
const CLOSING_LINE = 240;
const MAX_NOTE = 120;

const APPLY = 'These apply to your work. Read each one that you have not been given:';
const OTHERS = 'Nothing ties these specs to your files. Read one if your work reaches its part of the code:';

export interface Piece {
  source: string;
  reason: string;
  /** Without it, the piece is only named. */
  text?: string;
  /** What to give when `text` does not fit. `note` tells the agent what is missing. */
  shorter?: { text: string; note: string };
  /** `text` is itself only a part of the source. */
  isExcerpt?: boolean;
  /** Where the agent can read it, if not at `source`. */
  place?: () => string;
}

/** Pieces, and how many more lie in which folders. */
export interface Shelf {
  pieces: Piece[];
  beyond: Beyond;
}

export interface Beyond {
  count: number;
  folders: string[];
}

export function foldersOf(paths: string[]): Beyond {
  return { count: paths.length, folders: [...new Set(paths.map((path) => `${posix.dirname(path)}/`))] };
}

/** The earlier pieces come first. `others` are only named. */
export function fit(applying: Shelf, others: Shelf | null, room: number): Injected {
  const naming = applying.pieces.reduce((sum, piece) => sum + piece.source.length + noteOf(piece).length, 0);
  const kept = Math.min(naming, room * LIST_SHARE) + [APPLY, OTHERS].join('').length + CLOSING_LINE * 2;
  const sections: string[] = [];
  const parts: InjectedPart[] = [];
  const named: Piece[] = [];
  let left = room;
  const add = (section: string): void => {
    if (section) sections.push(section);
    left -= section.length + 2;
  };

  for (const piece of applying.pieces) {
    const { source, reason, text, shorter } = piece;
    const fits = (body: string): boolean => wrap(source, body).length + 2 <= left - kept;
    const excerpt = shorter && `${shorter.text}\n\n[${shorter.note}]`;
    const body = [text, excerpt].find((each) => each !== undefined && fits(each));
    if (body === undefined) named.push(piece);
    else {
      add(wrap(source, body));
      parts.push({ source, reason, given: body === text && !piece.isExcerpt ? 'in full' : 'in part' });
    }
    if (body !== undefined && body !== text && piece.place) named.push({ ...piece, text: undefined });
  }

  const first = list(APPLY, { ...applying, pieces: named }, left - (others ? OTHERS.length + CLOSING_LINE : 0));
  add(first.text);
  const second = others ? list(OTHERS, others, left) : { text: '', parts: [] };
  add(second.text);
  return { text: sections.join('\n\n'), parts: [...parts, ...first.parts, ...second.parts] };
}

function wrap(source: string, body: string): string {
  return `<document path=${JSON.stringify(source)}>\n${body}\n</document>`;
}

function noteOf({ reason, text }: Piece): string {
  return `${headline(reason, MAX_NOTE)}${text === undefined ? '' : '; too long to include'}`;
}

function list(heading: string, { pieces, beyond }: Shelf, room: number): Injected {
  if (pieces.length + beyond.count === 0) return { text: '', parts: [] };
  const lines = [heading];
  const parts: InjectedPart[] = [];
  let left = room - heading.length - CLOSING_LINE;
  for (const piece of pieces) {
    const line = `- ${piece.place?.() ?? piece.source} (${noteOf(piece)})`;
    left -= line.length + 1;
    if (left < 0) break;
    lines.push(line);
    const reason = piece.text === undefined ? piece.reason : `${piece.reason}; too long to include`;
    parts.push({ source: piece.source, given: 'by path', reason });
  }

  const unnamed = foldersOf(pieces.slice(parts.length).map(({ source }) => source));
  const count = unnamed.count + beyond.count;
  if (count > 0) {
    const folders = someOf([...new Set([...unnamed.folders, ...beyond.folders])], 4);
    const source = headline(`${count} more, in ${folders}`, CLOSING_LINE - 10);
    lines.push(`- ${source}`);
    parts.push({ source, given: 'by path', reason: 'too many to name each' });
  }
  return { text: lines.join('\n'), parts };
}
