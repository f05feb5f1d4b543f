const TEMPLATES: Record<string, string> = import.meta.glob('../../../resources/prompts/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/**
 * Fills in `resources/prompts/<name>.md`. `values` are our own words or the user's. `data` is what programs and
 * other agents wrote, and is fenced, so that it reads as data whatever it holds.
 */
export function renderPrompt(
  name: string,
  values: Record<string, string> = {},
  data: Record<string, string> = {},
): string {
  const template = TEMPLATES[`../../../resources/prompts/${name}.md`];
  if (template === undefined) throw new Error(`There is no prompt named ${name}.`);
  return template.trim().replaceAll(/\{\{(\w+)\}\}/g, (_match, key: string) => {
    const value = data[key] === undefined ? values[key] : fence(data[key]);
    if (value === undefined) throw new Error(`The prompt ${name} needs a value for ${key}.`);
    return value.replaceAll('\0', '');
  });
}

export function fence(text: string): string {
  const longestRun = text.matchAll(/`+/g).reduce((longest, [run]) => Math.max(longest, run.length), 2);
  const marks = '`'.repeat(longestRun + 1);
  return `${marks}text\n${text.trim() || '(none)'}\n${marks}`;
}
