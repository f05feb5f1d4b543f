// Every command that a shell line would run, found by parsing it. Words in a string or a heredoc are not commands.
import { posix } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import type { Invocation } from './words.ts';
import { innerCommands, SHELLS } from './wrappers.ts';

const MAX_NESTING = 32;
const MAX_COMMANDS = 20_000;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

export class TooComplex extends Error {}

interface Walk {
  found: Invocation[];
  /** The plain values that the line has given to variables so far. */
  variables: Record<string, string>;
}

export function findInvocations(line: string): Invocation[] {
  const walk: Walk = { found: [], variables: {} };
  walkLine(walk, line, 0);
  return walk.found;
}

function walkLine(walk: Walk, line: string, depth: number): void {
  const visit = (node: SyntaxNode): void => {
    // The parser gives up on the rest at its own limit, which would hide what is there.
    if ('errors' in node && node.errors?.some(({ message }) => /nest|depth/i.test(message))) throw new TooComplex();
    if (node.type === 'Command') walkCommand(walk, node, depth);
    if (node.type === 'Pipeline') for (const script of pipedToShell(node.commands)) walkLine(walk, script, depth + 1);
    forEachChild(node, visit);
  };
  visit(parse(line));
}

function walkCommand(walk: Walk, command: Command, depth: number): void {
  const assignments = command.prefix.flatMap((part) =>
    part.type === 'Assignment' && part.value.type === 'Word' ? [`${part.name}=${part.value.value}`] : [],
  );
  const own = wordsOf(command).flatMap((word) => expand(word, walk.variables));
  if (own.length === 0 || own[0] === 'export')
    Object.assign(walk.variables, splitAssignments([...assignments, ...own.slice(1)]).variables);
  walkWords(walk, [...assignments, ...own], walk.variables, depth);
  if (inputOf(command).length > 0 && readsScript(command))
    for (const script of inputOf(command)) walkLine(walk, script, depth + 1);
}

function walkWords(walk: Walk, words: string[], inherited: Record<string, string>, depth: number): void {
  if (depth > MAX_NESTING || walk.found.length > MAX_COMMANDS) throw new TooComplex();
  const { variables, rest } = splitAssignments(words);
  const [name, ...args] = rest;
  if (!name) return;
  const invocation = { program: bareName(name), args, variables: { ...inherited, ...variables } };
  walk.found.push(invocation);
  for (const inner of innerCommands(invocation)) {
    if (typeof inner !== 'string') {
      walkWords(walk, inner, invocation.variables, depth + 1);
    } else {
      walkLine({ found: walk.found, variables: { ...invocation.variables } }, inner, depth + 1);
    }
  }
}

function wordsOf({ name, args }: Command): string[] {
  return name
    ? [name.value, ...args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text.replaceAll(/["']/g, '')))]
    : [];
}

/** A word that is one variable, which this line has set. */
function expand(word: string, variables: Record<string, string>): string[] {
  const name = /^\$\{?(\w+)\}?$/.exec(word)?.[1] ?? '';
  return Object.hasOwn(variables, name) ? (variables[name]?.split(/\s+/) ?? []) : [word];
}

function splitAssignments(words: string[]): { variables: Record<string, string>; rest: string[] } {
  const firstOther = words.findIndex((word) => !ASSIGNMENT.test(word));
  const count = firstOther === -1 ? words.length : firstOther;
  const pairs = words.slice(0, count).map((word) => ASSIGNMENT.exec(word)?.slice(1) ?? []);
  return { variables: Object.fromEntries(pairs), rest: words.slice(count) };
}

/** `/usr/bin/git` and `vercel@latest` are `git` and `vercel`. */
function bareName(name: string): string {
  return posix
    .basename(name)
    .replace(/(?<=.)@.*$|\.exe$/, '')
    .toLowerCase();
}

/** Whether it is a shell that takes its script from its input. */
function readsScript(command: Command): boolean {
  const walk: Walk = { found: [], variables: {} };
  // Behind a wrapper too. A shell that is given its script with -c is not read again here.
  const words = wordsOf(command);
  if (!words.includes('-c') && words.some((word) => SHELLS.has(bareName(word)))) walkWords(walk, words, {}, 0);
  return walk.found.some(
    ({ program, args }) => SHELLS.has(program) && (args.includes('-s') || args.every((arg) => arg.startsWith('-'))),
  );
}

function inputOf({ redirects }: Command): string[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type === 'HereDoc') return [redirect.body.text];
    return redirect.type === 'HereString' && redirect.target ? [redirect.target.value] : [];
  });
}

/** The text in `echo … | sh` and `cat <<EOF | sh`. */
function pipedToShell(commands: readonly SyntaxNode[]): string[] {
  return commands.flatMap((source, index) => {
    const target = commands[index + 1];
    if (source.type !== 'Command' || target?.type !== 'Command' || !readsScript(target)) return [];
    const [name, ...args] = wordsOf(source);
    const isPrinter = name === 'echo' || name === 'printf';
    return isPrinter
      ? [
          args
            .filter((arg) => !/^(-[neE]+$|%s)/.test(arg))
            .join(' ')
            .replaceAll(String.raw`\n`, '\n'),
        ]
      : inputOf(source);
  });
}
