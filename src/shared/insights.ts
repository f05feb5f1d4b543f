// What a project's runs show about its gates, agents and defaults, and the tables that say so.
import { costText, tokensText, type Total } from './spend.ts';
import { count, duration, percent } from './text.ts';

/** One check at one kind of gate, such as `test` at every Wave. */
export interface GateInsight {
  gate: string;
  check: string;
  ran: number;
  caught: number;
  flaky: number;
  seconds: number;
}

export interface AgentInsight extends Total {
  agent: string;
  /** The tasks of plans that it worked on, and those among them that it had to repair. */
  tasks: number;
  repairedTasks: number;
  repairs: number;
}

/** A dossier that is still open counts until now. */
export interface WaitInsight {
  gate: string;
  dossiers: number;
  open: number;
  seconds: number;
  medianSeconds: number;
  longestSeconds: number;
}

/** How often the user chose something else than a default or a recommendation. */
export interface OverrideInsight {
  what: string;
  times: number;
  outOf: number;
  /** What they chose most often. */
  mostly: string;
}

export interface Insights {
  days: number;
  runs: number;
  gates: GateInsight[];
  agents: AgentInsight[];
  waits: WaitInsight[];
  overrides: OverrideInsight[];
  /** What is worth changing, a sentence each. */
  advice: string[];
}

export interface InsightTable {
  title: string;
  /** The first row holds the headings. */
  rows: string[][];
}

/** Leaves out a table that has no row. */
export function insightTables({ gates, agents, waits, overrides }: Insights): InsightTable[] {
  return [
    table('What the gates caught', gates, {
      Check: ({ gate, check }) => `${gate}: ${check}`,
      Ran: ({ ran }) => String(ran),
      Caught: ({ caught, ran }) => share(caught, ran),
      Flaky: ({ flaky }) => String(flaky),
      Time: ({ seconds }) => (seconds > 0 ? duration(seconds) : '–'),
    }),
    table('Repairs and cost by agent', agents, {
      Agent: ({ agent }) => agent,
      Jobs: ({ jobs }) => String(jobs),
      Tasks: ({ tasks }) => String(tasks),
      'Needed repair': ({ repairedTasks, tasks }) => (tasks > 0 ? share(repairedTasks, tasks) : '–'),
      Repairs: ({ repairs }) => String(repairs),
      Tokens: tokensText,
      Cost: costText,
    }),
    table('Waiting on people', waits, {
      Stop: ({ gate }) => gate,
      Dossiers: ({ dossiers, open }) => (open > 0 ? `${dossiers} (${open} open)` : String(dossiers)),
      Median: ({ medianSeconds }) => duration(medianSeconds),
      Longest: ({ longestSeconds }) => duration(longestSeconds),
      'In all': ({ seconds }) => duration(seconds),
    }),
    table('What you overrode', overrides, {
      Default: ({ what }) => what,
      Overridden: ({ times, outOf }) => `${times} of ${outOf}`,
      'Mostly with': ({ mostly }) => mostly,
    }),
  ].filter(({ rows }) => rows.length > 1);
}

export function describePeriod({ runs, days }: Insights): string {
  return `${count(runs, 'run')} in the last ${count(days, 'day')}`;
}

function table<Item>(title: string, items: Item[], columns: Record<string, (item: Item) => string>): InsightTable {
  const cells = Object.values(columns);
  return { title, rows: [Object.keys(columns), ...items.map((item) => cells.map((cell) => cell(item)))] };
}

function share(part: number, whole: number): string {
  return part > 0 ? `${part} (${percent(part / whole)})` : '0';
}
