// What the demo's agent does. Two of its tasks go wrong on purpose.

export const plan = {
  title: 'Invoice export',
  summary: 'Lets customers download an invoice as CSV, or read it as one line of text.',
  surfaces: [
    {
      id: 'export',
      ui: 'api-only',
      state: 'stateless',
      oracle: 'deterministic',
      change_risk: 'local',
      user: 'end-user',
      failure_impact: 'recoverable',
      terms: {
        I3: 'An issued invoice has a number, a date and a total',
        I5: 'Only the ledger decides what an invoice comes to',
        I6: 'Amounts are whole cents, rounded on each line',
        T3: 'An amount is never shortened: 12.05 does not become 12.5',
      },
    },
  ],
  criteria: [
    {
      id: 'AC-export-1',
      text: 'Exported totals match the ledger',
      risk: 'critical',
      class: 'property',
      source: ['I5', 'I6'],
    },
    { id: 'AC-export-2', text: 'Cents always have two digits', class: 'boundary', source: ['T3'] },
    {
      id: 'AC-export-3',
      text: 'A summary has the number, date and total',
      class: 'model',
      source: ['I3'],
      after: ['AC-export-2'],
    },
  ],
  tasks: [
    { ...task('money', 'Format cents as money'), criteria: ['AC-export-2'] },
    { ...task('dates', 'Format issue dates'), criteria: ['AC-export-3'] },
    { ...task('csv', 'Write invoices as CSV'), after: ['money'], criteria: ['AC-export-1'] },
    { ...task('summary', 'Summarise an invoice in one line'), after: ['money', 'dates'], criteria: ['AC-export-3'] },
  ],
};

export const notes = 'Invoices are in `src/ledger.js`. Amounts are cents, and `lineCents` rounds each line.';

export const adjudication = {
  verdict: 'fix',
  confidence: 'high',
  rationale: 'The export is one cent short: the ledger rounds each line, and the export rounds only the total.',
  fix_instruction: 'Sum the rounded lines, as the ledger does.',
};

export const tests = {
  money: testFile(
    "import { formatCents } from '../src/money.js';",
    'cents always have two digits',
    "formatCents(1205), '12.05'",
  ),
  dates: testFile(
    "import { formatDate } from '../src/dates.js';",
    'dates are written out',
    "formatDate('2026-03-04'), '4 March 2026'",
  ),
  csv: testFile(
    "import { toCsv } from '../src/csv.js';\nimport { invoices } from '../src/ledger.js';",
    'totals match the ledger',
    "toCsv(invoices[0]).split('\\n').at(-1), 'Total,1049.98'",
  ),
  summary: testFile(
    "import { invoices } from '../src/ledger.js';\nimport { summarise } from '../src/summary.js';",
    'a summary has the number, date and total',
    "summarise(invoices[0]), 'INV-1042, 4 March 2026: 1049.98'",
  ),
};

/** The source that a task writes, given its job and its prompt. */
export const sources = {
  money: (job) => `export function formatCents(cents) {
  return ${job === 'repair' ? '(cents / 100).toFixed(2)' : '`${Math.floor(cents / 100)}.${cents % 100}`'};
}
`,
  dates: () => `export function formatDate(day) {
  return new Date(day).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
}
`,
  csv: (_job, prompt) => {
    const repair = Number(/Repair (\d) of/.exec(prompt)?.[1] ?? 0);
    const guess = ['Math.round(exact)', 'Math.floor(exact)', 'Math.trunc(exact)', 'Math.ceil(exact)'][repair];
    const total = prompt.includes(adjudication.fix_instruction)
      ? '  const total = invoice.lines.reduce((sum, line) => sum + lineCents(line), 0);'
      : `  const exact = invoice.lines.reduce((sum, line) => sum + line.quantity * line.unitCents, 0);\n  const total = ${guess};`;
    return `import { lineCents } from './ledger.js';
import { formatCents } from './money.js';

export function toCsv(invoice) {
  const rows = invoice.lines.map((line) => \`\${line.item},\${formatCents(lineCents(line))}\`);
${total}
  return ['Item,Amount', ...rows, \`Total,\${formatCents(total)}\`].join('\\n');
}
`;
  },
  summary: () => `import { formatDate } from './dates.js';
import { totalCents } from './ledger.js';
import { formatCents } from './money.js';

export function summarise(invoice) {
  return \`\${invoice.number}, \${formatDate(invoice.issued)}: \${formatCents(totalCents(invoice))}\`;
}
`,
};

function task(id, goal) {
  return { id, goal, scope: [`src/${id}.js`, `test/${id}.test.js`], verify: `node --test test/${id}.test.js` };
}

function testFile(imports, name, comparison) {
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
${imports}

test('${name}', () => {
  assert.equal(${comparison});
});
`;
}
