/** What a request asks for is at its start or its end. Between them is material, such as a log. */
const HEAD_LENGTH: number = 1500;
const TAIL_LENGTH: number = 500;

/** Stands for anything quoted, which is named and not asked for. */
export const QUOTED: string = '□';

const QUOTATIONS: RegExp =
  /`[^`\n]{1,200}`|"[^"\n]{1,200}"|“[^”\n]{1,200}”|「[^」]{1,200}」|『[^』]{1,200}』|《[^》]{1,200}》|(?<![a-z])'[^'\n]{1,80}'(?![a-z])/g;

function withoutCodeBlocks(text: string): string {
  return text
    .split('```')
    .filter((_, index) => index % 2 === 0)
    .join('\n');
}

/** The request's own words, in lower case with ASCII punctuation. Its length has a bound. */
export function plain(request: string): string {
  const prose = withoutCodeBlocks(request).trim();
  const isShort = prose.length <= HEAD_LENGTH + TAIL_LENGTH;
  return (isShort ? prose : `${prose.slice(0, HEAD_LENGTH)}\n${prose.slice(-TAIL_LENGTH)}`)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replaceAll('。', '. ')
    .replaceAll('、', ',')
    .replace(/[^\S\n]+/g, ' ')
    .trim();
}

export function withoutQuotations(text: string): string {
  return text.replace(QUOTATIONS, QUOTED);
}
