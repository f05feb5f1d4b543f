// JSON as text, so that a change to one key leaves every other byte as its author wrote it.
import { errorMessage } from '#shared/errors';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]/g;

/** A key of the outermost object. `start` and `end` enclose its value. */
interface Member {
  key: string;
  at: number;
  start: number;
  end: number;
}

/** `text` must hold a valid JSON object. */
function listMembers(text: string): Member[] {
  const members: Member[] = [];
  let depth = 0;
  let key = { 0: '""', index: 0 };
  let colon: number | null = null;
  for (const match of text.matchAll(TOKEN)) {
    const [token] = match;
    if (depth === 1 && colon === null) {
      if (token === ':') colon = match.index;
      else key = { 0: token, index: match.index };
    } else if (depth === 1 && colon !== null && (token === ',' || token === '}')) {
      const value = text.slice(colon + 1, match.index);
      const [start, end] = [match.index - value.trimStart().length, colon + 1 + value.trimEnd().length];
      members.push({ key: JSON.parse(key[0]) as string, at: key.index, start, end });
      colon = null;
    }
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
  }
  return members;
}

function findMember(text: string, key: string): Member | undefined {
  // Of a key that is there twice, readers take the last.
  return listMembers(text).findLast((member) => member.key === key);
}

export function lineOfKey(text: string, key: string): number {
  return text.slice(0, findMember(text, key)?.at ?? 0).split('\n').length;
}

/** Sets the value at a path of keys in a JSON object with LF line ends. A new key goes last. */
export function setJsonValue(text: string, [key = '', ...deeper]: string[], value: unknown): string {
  const members = listMembers(text);
  const [member, last] = [findMember(text, key), members.at(-1)];
  const old = member ? text.slice(member.start, member.end) : '';
  const indent = /\n[ \t]*$/.exec(text.slice(text.lastIndexOf('\n', last?.at ?? 0), last?.at ?? 0))?.[0];

  let written: string;
  if (deeper.length > 0 && /^\{\s*"/.test(old)) written = setJsonValue(old, deeper, value);
  else {
    const nested = deeper.reduceRight((inner, name) => ({ [name]: inner }), value);
    if (member && JSON.stringify(JSON.parse(old)) === JSON.stringify(nested)) return text;
    written = indent ? JSON.stringify(nested, null, 2).replaceAll('\n', () => indent) : JSON.stringify(nested);
  }

  if (member) return text.slice(0, member.start) + written + text.slice(member.end);
  const at = last?.end ?? text.indexOf('{') + 1;
  return `${text.slice(0, at)}${last ? `,${indent ?? ' '}` : ''}${JSON.stringify(key)}: ${written}${text.slice(at)}`;
}

/** The line at which a text stops being the start of any JSON. The parser's own message does not always say. */
export function lineOfSyntaxError(text: string): number {
  const lines = text.trimEnd().split('\n');
  let [low, high] = [1, lines.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (couldGoOn(`${lines.slice(0, middle).join('\n')}\n`)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function couldGoOn(start: string): boolean {
  try {
    JSON.parse(start);
    return true;
  } catch (error) {
    const message = errorMessage(error);
    return message.startsWith('Unexpected end') || Number(/at position (\d+)/.exec(message)?.[1]) >= start.length;
  }
}
