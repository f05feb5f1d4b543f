import { expect, test } from 'vitest';
import { FINDINGS_HEADINGS } from '#shared/lab';
import { checkFindings } from './findings.ts';

const identity = { hypothesis_id: 'index', agent_id: 'one', role: 'agent', worktree: '/lane' } as const;
const markdown = FINDINGS_HEADINGS.map((heading) => `## ${heading}\n\nText`).join('\n\n');

function check(json: object, text = markdown) {
  const findings = JSON.stringify({ status: 'completed', findings: [], artifacts: [], ...json });
  const checked = checkFindings({ 'findings.json': findings, 'findings.md': text }, identity);
  return checked.ok ? checked.value.findings : checked.problems.join(' ');
}

test('the identity is filled in where it is left out, and must match where it is not', () => {
  expect(check({ agent_id: null, role: 'agent' })).toMatchObject({ schema_version: 1, ...identity });
  expect(check({ hypothesis_id: 'other' })).toBe('`hypothesis_id` in findings.json must be "index", or be left out.');
  expect(check({ artifacts: undefined })).toBe('`artifacts` in findings.json is missing; add it.');
});

test('a heading counts at any level and in any case, but not in a code fence', () => {
  const loose = markdown
    .replace('## Method', '#### 2. METHOD:')
    .replace('## Errors', 'Errors\n---')
    .replaceAll('\n', '\r\n');
  expect(check({}, loose)).toHaveProperty('status');
  const fenced = markdown.replace('## Evidence', '````\n```\n## Evidence\n````');
  expect(check({}, fenced)).toBe('findings.md lacks these headings: Evidence.');
});
