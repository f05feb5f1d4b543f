// Markdown blocks in which any text stays text.

export function section(title: string, body: string): string {
  return body && `## ${title}\n\n${body}`;
}

export function list(items: string[]): string {
  return items.map((item) => `- ${escape(item)}`).join('\n');
}

export function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [header.map(escapeInline), header.map(() => '---'), ...rows.map((row) => row.map(escapeInline))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** For text that starts a line, where it could also become a list or a heading. */
export function escape(text: string): string {
  return escapeInline(text).replace(/^(\d+(?=[.)])|(?=[#+-]))/, '$1\\');
}

/** Keeps text on one line, and from becoming a link, an image, HTML or a table's edge. */
function escapeInline(text: string): string {
  return text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replaceAll(/[`|\\]|[^ `|\\]+/g, escapeWord);
}

/** Viewers link a bare address even when it is escaped, but never inside code. */
function escapeWord(word: string): string {
  return /:\/\/|www\.|.@./i.test(word) ? `\`${word}\`` : word.replaceAll(/[\\`*_[\]<>|~&$]/g, String.raw`\$&`);
}
