// The parts of a Markdown file that a program keeps, between Trellis's `@@@auto` comments. The rest is the user's.

function locate(text: string, name: string): { start: number; end: number } | null {
  const close = text.indexOf(`@@@/auto:${name} `);
  const open = close === -1 ? -1 : text.lastIndexOf(`@@@auto:${name} `, close);
  const [start, end] = [text.indexOf('\n', open) + 1, text.lastIndexOf('\n', close) + 1];
  return open === -1 || start === 0 || start > end ? null : { start, end };
}

export function regionLines(text: string, name: string): string[] {
  const region = locate(text, name);
  return region ? text.slice(region.start, region.end).split('\n').slice(0, -1) : [];
}

/** A region that the text lacks is added at its end, under `heading`. */
export function withRegion(text: string, name: string, heading: string, lines: string[]): string {
  const body = lines.map((line) => `${line.replaceAll('@@@', '@ @@')}\n`).join('');
  const region = locate(text, name);
  if (region) return text.slice(0, region.start) + body + text.slice(region.end);
  return addParagraph(text, `${heading}\n\n<!-- @@@auto:${name} -->\n${body}<!-- @@@/auto:${name} -->\n`);
}

/** With a blank line before it. No byte of `text` changes. */
export function addParagraph(text: string, paragraph: string): string {
  const gap = text === '' || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return text + gap + paragraph;
}
