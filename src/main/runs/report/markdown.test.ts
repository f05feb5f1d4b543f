import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { FINDING_TYPES } from '#shared/lab';
import { reportSchema } from '#shared/report';
import { markdownProblems, toMarkdown } from './markdown.ts';

const at = '2026-01-02T03:04:05.000Z';

const measurement = { median: 2, low: 1, high: 3, samples: [1, 2, 3] };
const unit = {
  hypothesis_id: 'one',
  fork_of: null,
  attempt: 1,
  state: 'finished',
  outcome: 'reported',
  excluded: 'checks_failed',
  rank: null,
  tied: false,
  commit: 'c',
  change: { files: 1, added: 1, removed: 0 },
  measurement,
  against_base: null,
  judgement: null,
  kept_as: [],
  findings_json: null,
  findings_md: null,
  artifacts: [],
};

const used = { jobs: 1, tokens: null, tokens_partial: true, cost_usd: 1, cost_partial: false };

function reportSaying(text: string) {
  const run = { id: 'r1', kind: 'plan', title: text, status: 'done', headline: text, autonomy: 'gated' };
  return toMarkdown(
    reportSchema.parse({
      schema_version: 1,
      run: {
        ...run,
        branch: 'b',
        base: 'a',
        base_behind: null,
        merged: false,
        created_at: at,
        updated_at: at,
        dossiers: [],
      },
      conclusion: text,
      tip: 'c',
      request: text,
      verified: [text],
      not_verified: [],
      left_for_you: [],
      changes: [{ path: text, added: 1, removed: 0 }],
      decisions: [{ gate: 'G1', subject: text, option: 'approve', by: 'adviser', who: 'two', why: text, at }],
      gates: [],
      sandboxed: true,
      denials: [{ lane: 'one', task: null, command: text, decision: 'deny', reason: text, at }],
      usage: {
        ...used,
        agent_seconds: 1,
        check_seconds: 1,
        budget: {},
        lanes: [{ ...used, name: text, context_left: 0.5 }],
      },
      agents: {},
      metric: { command: text, goal: 'min', runs: 6, name: text, unit: text },
      baseline: { checks: [], measurement },
      units: [
        {
          ...unit,
          text,
          agent: text,
          reason: text,
          checks: [{ name: text, outcome: 'failed', detail: text }],
          report: {
            status: 'completed',
            findings: FINDING_TYPES.map((type) => ({ type, summary: text, evidence: [text] })),
          },
        },
      ],
    }),
  );
}

/** What is left to act as Markdown, line by line, without escaped characters and code. */
function markup(markdown: string) {
  return markdown.split('\n').map((line) =>
    line
      .replaceAll(/\\[^\w\s]|`[^`|]+`/g, '')
      .match(/[|<>[\]`*]|:\/\/|www\.|\w@\w/g)
      ?.join(''),
  );
}

test('no text can add a line, a cell, a link or HTML', async () => {
  const pieces = [
    '|',
    '\\',
    '`',
    '\n',
    '\r',
    ' ',
    '<img src=x>',
    '[a](b)',
    '![',
    'https://a.test',
    'www.a.test',
    'a@a.test',
    '**',
    'x',
  ];
  const plain = markup(reportSaying('plain'));
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), (parts) => {
      const markdown = reportSaying(`${parts.join('')}.`);
      expect(markup(markdown)).toEqual(plain);
      expect(markdownProblems(markdown)).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['1. First', String.raw`- 1\. First`],
  ['# Big', String.raw`- \# Big`],
  ['See https://a.test/x_y now', '- See `https://a.test/x_y` now'],
])('%s stays text', (text, line) => {
  expect(reportSaying(text).split('\n')).toContain(line);
});

test('a report that lacks its policy or has a broken table is refused', () => {
  const markdown = reportSaying('plain');
  expect(markdownProblems(markdown.replace('never merge', 'merge'))).toEqual(['lacks the never-merge policy']);
  expect(markdownProblems(markdown.replace('| plain |', '| pl|ain |'))).toEqual(['has a broken table']);
});

test('the published JSON Schema is that of the report', async () => {
  const schema = `${JSON.stringify(z.toJSONSchema(reportSchema, { io: 'input' }), null, 2)}\n`;
  await expect(schema).toMatchFileSnapshot('../../../../docs/report.schema.json');
});
