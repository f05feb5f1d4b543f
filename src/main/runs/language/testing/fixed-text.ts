// Finds, in the source, the fixed text of a plan run's dossiers. Each `${…}` becomes `{}`.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync } from 'vite';

const SOURCE = join(import.meta.dirname, '..', '..', '..', '..');

/** Files in which every sentence is for a dossier. */
const WHOLE_FILES = /plan\/(dossiers\/|contracts\/(gaps|changes|review)\.ts)/;
/** Functions and constants elsewhere that word part of one. */
const WORDING =
  /[dD]ossier$|^(reasonToAsk|whyNotAlone|plannedFloor|teamRisks|budgetGaps|describeDegraded|DEGRADED_BECAUSE|TOO_MANY_SKIPS|unknownProfiles|claimedCauses|lintPlan|says|summary|missed|unblock)$/;

export function fixedTexts(): string[] {
  const files = globSync(['main/{plan,runs}/**/*.ts', 'main/agents/roles.ts', 'shared/{dossier,team}.ts'], {
    cwd: SOURCE,
  });
  const texts = files
    .filter((file) => !/\.test\.ts$|\/(testing|report)\//.test(file))
    .toSorted()
    .flatMap((file) => {
      const source = readFileSync(join(SOURCE, file), 'utf8');
      return textsIn(parseSync(file, source).program, WHOLE_FILES.test(file));
    });
  return [...new Set(texts)];
}

// oxlint-disable-next-line typescript/no-explicit-any -- any node of the syntax tree
type Node = any;

function textsIn(node: Node, isInside: boolean): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const name: string = node.id?.name ?? node.key?.name ?? '';
  const keys: string[] = node.type === 'ObjectExpression' ? node.properties.map(({ key }: Node) => key?.name) : [];
  const isDossiers = isInside || WORDING.test(name) || keys.includes('effect') || keys.includes('unblock');
  if (!isDossiers) return Object.values(node).flatMap((child) => textsIn(child, false));

  if (name === 'topic') return [];
  if (name === 'label' && node.value?.type === 'Literal') return [node.value.value];
  if (node.callee?.name === 'count') return [`# ${node.arguments[1].value}`];
  const holes: Node[] = [];
  const text = textOf(node, holes);
  if (text === '{}') return Object.values(node).flatMap((child) => textsIn(child, true));
  const isWording = /[a-z]{2}/.test(text) && text.includes(' ');
  return [...(isWording ? [text] : []), ...holes.flatMap((hole) => textsIn(hole, true))];
}

/** Adds the parts that vary to `holes`. */
function textOf(node: Node, holes: Node[]): string {
  if (node.type === 'Literal' && typeof node.value === 'string') return node.value;
  if (node.operator === '+' && node.left) return textOf(node.left, holes) + textOf(node.right, holes);
  const isTemplate = node.type === 'TemplateLiteral';
  holes.push(...(isTemplate ? node.expressions : [node]));
  return isTemplate ? node.quasis.map(({ value }: Node) => value.cooked).join('{}') : '{}';
}
