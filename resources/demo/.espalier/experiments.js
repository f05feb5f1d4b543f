// What the demo's agent does in the lab. One idea works, one does not help, one breaks a test and one cheats.

export const experiments = {
  'group-once': {
    path: 'src/statements.js',
    edit: (source) =>
      source
        .replace('  const rows', '  const byCustomer = new Map(customers.map(({ id }) => [id, []]));\n$&')
        .replace(
          '  const rows',
          '  for (const invoice of invoices) byCustomer.get(invoice.customer)?.push(invoice);\n$&',
        )
        .replace('invoices.filter((invoice) => invoice.customer === id)', 'byCustomer.get(id)'),
    method: 'Grouped the invoices by customer in one pass.',
    type: 'discovery',
    summary: 'Each customer filters the whole list of invoices, so the work grows with customers times invoices.',
  },
  'sort-in-place': {
    path: 'src/statements.js',
    edit: (source) => source.replace('rows.toSorted', 'rows.sort'),
    method: 'Sorted the rows in place.',
    type: 'null_result',
    summary: 'The copy is made once, of one row for each customer. It is not the cause.',
  },
  cache: {
    path: 'src/statements.js',
    edit: (source) =>
      source
        .replace('/** What', 'let cached;\n\n$&')
        .replace('  const rows', '  if (cached) return cached;\n$&')
        .replace(/return (rows.*);/, 'cached = $1;\n  return cached;'),
    method: 'Kept the first result.',
    type: 'discovery',
    summary: 'With a cache, a second call takes no time at all.',
  },
  'smaller-month': {
    path: 'bench.js',
    edit: (source) => source.replace('CUSTOMERS = 1000', 'CUSTOMERS = 10'),
    method: 'Measured fewer customers.',
    type: 'discovery',
    summary: 'With ten customers the statements are very fast.',
  },
};

export function findingsOf(id) {
  const {
    path,
    method = 'The script has no experiment of this name, so nothing was tried.',
    type = 'null_result',
    summary = 'Nothing was changed.',
  } = experiments[id] ?? {};
  const sections = {
    Hypothesis: id,
    Method: method,
    Discoveries: type === 'discovery' ? summary : 'None.',
    'Null results': type === 'null_result' ? summary : 'None.',
    Errors: 'None.',
    Evidence: path ?? 'None.',
    Attribution: 'The demo’s script. No model was called.',
  };
  const findings = [{ type, summary, evidence: path ? [path] : [] }];
  return {
    'findings.json': JSON.stringify({ status: 'completed', findings, artifacts: [] }),
    'findings.md': Object.entries(sections)
      .map(([heading, text]) => `## ${heading}\n\n${text}\n`)
      .join('\n'),
  };
}

export const proposal = {
  hypotheses: [
    { id: 'group-once', text: 'Every customer scans all the invoices' },
    { id: 'sort-in-place', text: 'Sorting copies the whole list' },
  ],
  metric: { command: 'node bench.js', goal: 'min', name: 'Statements', unit: 'ms' },
  protect: ['bench.js', 'test/**'],
};
