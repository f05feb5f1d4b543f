// Gates and jobs as the insights read them. A view and its index are made of the same expressions, so SQLite finds
// their values in the index and parses no step. They are part of a migration: to change one, append another.

interface EventView {
  name: string;
  where: string;
  /** In the order that they are grouped by, which saves sorting them. */
  indexed: Record<string, string>;
  others: Record<string, string>;
}

const result = (key: string): string => `outcome ->> '$.result.${key}'`;
const aboutOrResult = (key: string): string => `coalesce(about ->> '${key}', ${result(key)})`;
const firstWord = (words: string): string => `substr(${words}, 1, instr(${words} || ' ', ' ') - 1)`;
const [gate, name] = [aboutOrResult('gate'), aboutOrResult('name')];

const GATES: EventView = {
  name: 'gate_events',
  // What an inspection of pages means is in the finding that follows it.
  where: `type IN ('check', 'finding') AND outcome ->> 'ok' AND ${result('violations')} IS NULL`,
  indexed: {
    // Null for those that judge no new work.
    gate_kind: `iif(${gate} = 'Base' OR ${gate} GLOB '* bisect' OR ${gate} GLOB '*, before the work', NULL, ${firstWord(gate)})`,
    check_kind: `iif(${name} GLOB 'verify *' OR ${name} GLOB 'combine *', ${firstWord(name)}, ${name})`,
    outcome: `coalesce(${result('remark')}, ${result('outcome')}, iif(${result('passed')}, 'passed', 'failed'))`,
    seconds: `iif(${result('cached')}, 0, ${result('seconds')})`,
  },
  others: { run: 'run', gate, name, task: aboutOrResult('task') },
};

const JOBS: EventView = {
  name: 'job_events',
  where: `type = 'job'`,
  indexed: {
    run: 'run',
    lane: `about ->> 'lane'`,
    agent: `about ->> '$.assignment.agent'`,
    repairs: `about ->> 'repairs'`,
  },
  others: {
    model: `about ->> '$.assignment.model'`,
    role: `about ->> 'role'`,
    job: `about ->> 'name'`,
    task: `about ->> 'task'`,
    seconds: '(ended_at - started_at) / 1000.0',
  },
};

export const EVENT_VIEWS: string = [GATES, JOBS].map(create).join('\n');

function create({ name: view, where, indexed, others }: EventView): string {
  const columns = Object.entries({ ...indexed, ...others }).map(([column, value]) => `${value} AS ${column}`);
  return `
    CREATE VIEW ${view} AS SELECT rowid AS position, started_at AS at, ${columns.join(', ')} FROM steps WHERE ${where};
    CREATE INDEX ${view}_index ON steps (${Object.values(indexed).join(', ')}, started_at, type) WHERE ${where};`;
}
