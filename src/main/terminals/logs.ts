// Reads what the host wrote to disk.
import { closeSync, createReadStream, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import type { RecordedEvent } from './protocol.ts';

const NEWLINE = 0x0a;

export interface LogPage {
  bytes: Buffer;
  start: number;
  size: number;
}

/** Up to `limit` bytes that end at `before`, or at the end. A page starts at a line's start where it can. */
export function readPage(path: string, limit: number, before: number = Infinity): LogPage {
  const page = readRange(path, (size) => [Math.max(0, Math.min(before, size) - limit), Math.min(before, size)]);
  const partialLine = page.start === 0 ? 0 : page.bytes.subarray(0, -1).indexOf(NEWLINE) + 1;
  return { ...page, bytes: page.bytes.subarray(partialLine), start: page.start + partialLine };
}

/** The text without escapes, and with only the last state of a line that was redrawn. */
export function plainText(bytes: Buffer): string {
  return stripVTControlCharacters(bytes.toString())
    .split('\n')
    .map((line) => line.trimEnd().split('\r').at(-1) ?? '')
    .join('\n')
    .replaceAll(/[^\P{Cc}\n\t]/gu, '');
}

export function readTail(path: string, limit: number): string {
  const page = readPage(path, limit);
  return `${page.start > 0 ? '[earlier output is in the log]\n' : ''}${plainText(page.bytes).trim()}`;
}

export async function* readPlainLines(path: string): AsyncGenerator<string> {
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    yield stripVTControlCharacters(line);
  }
}

/** The whole events recorded from a byte on, and the byte after them. */
export function readEvents(path: string, from: number): { events: RecordedEvent[]; next: number } {
  const { bytes } = readRange(path, (size) => [from, size]);
  const whole = bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
  const lines = whole.toString().split('\n').slice(0, -1);
  return { events: lines.map((line): RecordedEvent => JSON.parse(line)), next: from + whole.length };
}

function readRange(path: string, choose: (size: number) => [start: number, end: number]): LogPage {
  if (!existsSync(path)) return { bytes: Buffer.alloc(0), start: 0, size: 0 };
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const [start, end] = choose(size);
    const bytes = Buffer.alloc(end - start);
    readSync(descriptor, bytes, 0, bytes.length, start);
    return { bytes, start, size };
  } finally {
    closeSync(descriptor);
  }
}
