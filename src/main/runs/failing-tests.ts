// Names the failures in a check's output, so that those of the base can be told from new ones.

const MAX_LINE_LENGTH = 1000;

/** Each captures what identifies a failure, leaving out line numbers, which move. */
const PATTERNS: RegExp[] = [
  /^not ok \d+ (?:- )?(?!.*# TODO)(.+)/, // TAP
  /^[✖✕×✗] (?!failing tests:|.*# TODO|\d+ problems? \()(.+)/u, // node:test, Jest, Vitest
  /^● (?!Console$)(.+)/u, // Jest
  /^FAIL\s+(\S.*)/, // Jest, Vitest, Go
  /^(?:FAILED|ERROR) (\S+\.py\S*)/, // pytest
  /^(?:FAIL|ERROR): (.+)/, // unittest
  /^--- FAIL: (\S+)/, // Go
  /^test (.+) \.\.\. FAILED$/, // Cargo
  /^\d+\) (.+)/, // Mocha, RSpec, Playwright
  /^(\S+?)(?:\(\d+,\d+\):|:\d+:\d+ -) error (TS\d+: .+)/, // tsc
  /^\d+:\d+ +error +(\S.*)/, // ESLint
];

/** What differs from one run to the next: a duration, a position in a file, and a rule out to the terminal's edge. */
const UNSTABLE = /\s\(?[\d.]+ ?m?s\)?$| \(line \d+\)|:\d+:\d+|─+/g;

export function failureIn(line: string): string | null {
  const trimmed = line.slice(0, MAX_LINE_LENGTH).trim();
  for (const pattern of PATTERNS) {
    const match = pattern.exec(trimmed);
    if (match) return match.slice(1).join(' ').replaceAll(UNSTABLE, '').replaceAll(/\s+/g, ' ').trim();
  }
  return null;
}

/** How many passing tests a line reports: one by its name, or a summary's count. */
export function passesIn(line: string): number {
  const trimmed = line.slice(0, MAX_LINE_LENGTH).trim();
  if (/^(ok \d+|[✔✓√] |--- PASS: )| \.\.\. ok$/u.test(trimmed)) return 1;
  return Number(/(?<!\d)(\d+) pass(?:ed|ing)\b/.exec(trimmed)?.[1] ?? 0);
}

/** Counts each name, because a second test of the same name that fails is a new failure. */
export function newFailures(failures: string[], known: string[]): string[] {
  const remaining = Map.groupBy(known, (name) => name);
  return failures.filter((name) => remaining.get(name)?.pop() === undefined);
}

/** A failure that names no test cannot be told apart, so it is tolerated only where the base named none either. */
export function isTolerated(failures: string[], known: string[]): boolean {
  return failures.length === 0 ? known.length === 0 : newFailures(failures, known).length === 0;
}
