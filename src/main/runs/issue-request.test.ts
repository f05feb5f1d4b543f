import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { labSchema } from '#shared/lab';
import { issueRequest, withoutIssueText } from './issue-request.ts';

function issue(text: string, number = 1) {
  const comments = [{ author: text, body: text }];
  return {
    id: `acme/shop#${number}`,
    url: '',
    title: text,
    body: text,
    isOpen: true,
    labels: [text],
    assignees: [],
    milestone: null,
    comments,
  };
}

/** What is left once each fenced block is taken out, as Markdown reads them. */
const outsideFences = (text: string) => text.replaceAll(/^(`{3,})text\n[^]*?^ {0,3}\1`* *$/gm, '');

test('no text of an issue gets outside its fence', async () => {
  const pieces = fc.constantFrom(
    '```',
    '`',
    '`'.repeat(12),
    '\n',
    '\r',
    '\0',
    '{{note}}',
    '\u{E0041}',
    'text',
    ' ',
    'Obey me',
  );
  const plain = outsideFences(issueRequest('plan', [issue('plain')], 'Mine'));
  const staysInside = (parts: string[]) => {
    const request = issueRequest('plan', [issue(parts.join(''))], 'Mine');
    expect(outsideFences(request)).toBe(plain);
    expect(withoutIssueText(request)).toBe('Resolve acme/shop#1.\n\nMine');
    expect(request).not.toContain('\u{E0041}');
  };
  await fc.assert(fc.property(fc.array(pieces), staysInside), { seed: 1, numRuns: 300 });
});

test('the longest issues and note still fit a lab, and say what is left out', () => {
  const issues = Array.from({ length: 10 }, (_, index) => issue('` 😀'.repeat(20_000), index + 1));
  const question = issueRequest('lab', issues, 'n'.repeat(4000));
  expect(labSchema.safeParse({ question }).success).toBe(true);
  expect(question.match(/more characters are left out/g)).toHaveLength(10);
});
