import type { Violation } from '../../runs/gates/types.ts';

/** An element is the same one if its selector or its text is, since the work may have changed the other. */
export function newViolations(violations: Violation[], before: Violation[]): Violation[] {
  const known = new Set(before.flatMap(marksOf));
  return violations.filter((violation) => !marksOf(violation).some((mark) => known.has(mark)));
}

function marksOf({ route, viewport, rule, element, text, what }: Violation): string[] {
  // A page that is missing is one that the work was to add.
  const ofLoading = what.endsWith('404') ? [] : [what];
  const marks = rule === 'load' ? ofLoading : [element, ...(text ? [`"${text}"`] : [])];
  return marks.map((mark) => JSON.stringify([route, viewport, rule, mark]));
}

export function describeViolation({ route, viewport, rule, element, text, what }: Violation): string {
  return `${route} at ${viewport}, ${rule}: ${element}${text ? ` “${text}”` : ''} ${what}`;
}
