// Markdown blocks in which any text stays text.

export function section(title: string, body: string): string {
  return body && `## ${title}\n\n${body}`;
}

export function list(items: string[]): string {
  return items.map((item) => `- ${escape(item)}`).join('\n');
}

export function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [header.map(escape), header.map(() => '---'), ...rows.map((row) => row.map(escape))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** Keeps text on one line, and from becoming a link, an image, HTML, a list or a table's edge. */
export function escape(text: string): string {
  return text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replaceAll(/[`|\\]|[^ `|\\]+/g, escapeWord)
    .replace(/^(\d+(?=[.)])|(?=[#+-]))/, '$1\\');
}

/** Viewers link a bare address even when it is escaped, but never inside code. */
function escapeWord(word: string): string {
  return /:\/\/|www\.|.@./i.test(word) ? `\`${word}\`` : word.replaceAll(/[\\`*_[\]<>|~&$]/g, String.raw`\$&`);
}
