// The parts of specs and of `workflow.md` that have a meaning here.
import { z } from 'zod';
import { errorMessage } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import { listOf, text as someText } from '#shared/lenient';
import { parseYaml } from '../support/typed-file.ts';

const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)^---[ \t]*$/msy;
const STATE_TAG = /^\[(\/?)workflow-state:([\w-]+)\]$/;

export interface SpecText {
  /** The globs that its front matter ties it to. Null when it gives none. */
  paths: string[] | null;
  body: string;
  problems: FileProblem[];
}

export function parseSpec(text: string, file: string): SpecText {
  FRONT_MATTER.lastIndex = 0;
  const [whole = '', matter = ''] = FRONT_MATTER.exec(text) ?? [];
  const key = /^paths\s*:/im.exec(matter);
  if (!key) return { paths: null, body: text.trim(), problems: [] };
  const body = text.slice(whole.length).trim();
  const paths = parsePaths(matter);
  if (Array.isArray(paths)) return { paths, body, problems: [] };
  const line = whole.slice(0, whole.indexOf(matter) + key.index).split('\n').length;
  return { paths: null, body, problems: [{ file, line, message: paths }] };
}

/** The globs, or what is wrong with them. */
function parsePaths(matter: string): string[] | string {
  const remedy = 'Write it as `paths: ["src/api/**"]`.';
  try {
    const [, value] = Object.entries(parseYaml(matter) ?? {}).find(([key]) => key.toLowerCase() === 'paths') ?? [];
    return (
      listOf(someText).pipe(z.array(z.string()).min(1)).safeParse(value).data ?? `\`paths\` lists no globs. ${remedy}`
    );
  } catch (error) {
    return `Its front matter is not valid YAML. ${remedy} ${errorMessage(error).replace(/( at line \d|\n).*/s, '.')}`;
  }
}

/** The section under the first heading that matches, with that heading. */
export function sectionOf(text: string, title: RegExp): string | null {
  const lines: string[] = [];
  let depth = 0;
  let isInCode = false;
  for (const line of text.split('\n')) {
    if (/^\s*(```|~~~)/.test(line)) isInCode = !isInCode;
    const level = isInCode ? 0 : (/^#+(?=\s)/.exec(line)?.[0].length ?? 0);
    if (level > 0 && level <= depth) break;
    if (level > 0 && depth === 0 && title.test(line)) depth = level;
    if (depth > 0) lines.push(line);
  }
  return depth > 0 ? lines.join('\n').trim() : null;
}

export interface Workflow {
  /** Everything but the state blocks and comments. */
  body: string;
  blocks: Map<string, string>;
  problems: FileProblem[];
}

/** Of two blocks for one status, the last holds. */
export function parseWorkflow(text: string, file: string): Workflow {
  const blocks = new Map<string, string>();
  const problems: FileProblem[] = [];
  const lines: string[] = [];
  let open: { status: string; line: number; from: number } | null = null;
  const reportUnclosed = (): void => {
    if (!open) return;
    const message = `This block is never closed. End it with [/workflow-state:${open.status}] on a line of its own.`;
    problems.push({ file, line: open.line, message });
  };

  for (const [index, line] of text.split('\n').entries()) {
    const [, closes, status] = STATE_TAG.exec(line.trim()) ?? [];
    if (status === undefined) lines.push(line);
    else if (!closes) {
      reportUnclosed();
      open = { status, line: index + 1, from: lines.length };
    } else if (open?.status === status) {
      blocks.set(status, lines.splice(open.from).join('\n').trim());
      open = null;
    }
  }
  reportUnclosed();
  return {
    body: withoutComments(lines.join('\n'))
      .replaceAll(/\n{3,}/g, '\n\n')
      .trim(),
    blocks,
    problems,
  };
}

function withoutComments(text: string): string {
  const [first, ...rest] = text.split('<!--');
  const kept = rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : `<!--${part}`));
  return [first, ...kept].join('');
}
