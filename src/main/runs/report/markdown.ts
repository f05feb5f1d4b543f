import { fromUsageJson, type Report } from '#shared/report';
import { countLines } from '#shared/run';
import { contextText, costText, describeTotal, tokensText } from '#shared/spend';
import { count, duration, headline, shortSha } from '#shared/text';
import { describeBudget } from '#shared/usage';
import { escape, list, section, table } from './blocks.ts';
import { contractBlocks, criteriaTable, interviewList } from './contract-markdown.ts';
import { hypothesesList, labSections } from './lab-markdown.ts';
import { PULL_POLICY, pullSections } from './pull-markdown.ts';

const MAX_LISTED_FILES = 100;

const POLICY =
  'Espalier ran every check itself, on committed work. It pushes a branch only when a person asks. Espalier and its agents never merge: only a person does.';

export function toMarkdown(report: Report): string {
  const blocks = [
    `# ${escape(report.run.title)}`,
    `**${escape(report.conclusion)}**`,
    whereItStands(report),
    report.request && `> ${escape(report.request)}`,
    ...labSections(report),
    ...pullSections(report.pull),
    section('Tasks', tasksTable(report)),
    section('Criteria', criteriaTable(report)),
    section('Left for you', list(report.left_for_you)),
    section('Verified', list(report.verified)),
    section('Not verified', list(report.not_verified)),
    section(report.leader ? 'The leader’s changes' : 'Changes', changesTable(report)),
    section('Interview', interviewList(report.interview ?? [])),
    section('Contract', contractBlocks(report.surfaces ?? [], report.contract_changes)),
    section('Decisions', decisionsTable(report)),
    section('Commands that were stopped', denialsTable(report)),
    section('Gates', gatesTable(report)),
    section('Cost', cost(report)),
    section('Attribution', attribution(report)),
    section('Policy', report.pull ? PULL_POLICY : POLICY),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** What would make it unfit to pass on, each to follow "report.md" in a sentence. */
export function markdownProblems(markdown: string): string[] {
  const blocks = markdown.split('\n\n');
  const missing = ['Cost', 'Attribution', 'Policy'].filter((title) => !blocks.includes(`## ${title}`));
  const edges = (row: string): number => row.replaceAll(/\\./g, '').split('|').length;
  const isRagged = (block: string): boolean => block.startsWith('|') && new Set(block.split('\n').map(edges)).size > 1;
  return [
    !blocks[1]?.startsWith('**') && 'does not open with its conclusion',
    missing.length > 0 && `lacks ${missing.join(', ')}`,
    !blocks.at(-1)?.includes('never merge') && 'lacks the never-merge policy',
    blocks.some(isRagged) && 'has a broken table',
  ].filter((problem) => problem !== false);
}

function whereItStands({ run, tip, changes, units }: Report): string {
  if (units)
    return `A lab of ${count(units.length, 'hypothesis', 'hypotheses')} from ${shortSha(run.base)}: ${run.status}.`;
  const { added, removed } = countLines(changes);
  return (
    `The run is ${run.status}. Branch \`${run.branch}\` at ${shortSha(tip)}, from ${shortSha(run.base)}: ` +
    `${count(changes.length, 'file')} changed, +${added} −${removed}.`
  );
}

function changesTable({ changes }: Report): string {
  const rows = changes
    .slice(0, MAX_LISTED_FILES)
    .map(({ path, added, removed }) => [path, String(added), String(removed)]);
  const hidden = changes.length - MAX_LISTED_FILES;
  const more = hidden > 0 ? `\n\nAnd ${count(hidden, 'more file')}, listed in report.json.` : '';
  return table(['File', 'Added', 'Removed'], rows) + more;
}

function cost({ usage }: Report): string {
  const budget = describeBudget(usage.budget);
  const summary =
    `${count(usage.jobs, 'job')}, with ${duration(usage.agent_seconds)} of agents’ time and ` +
    `${duration(usage.check_seconds)} of checks and measurements: ${describeTotal(fromUsageJson(usage))}.` +
    (budget && ` The budget was ${budget}.`);
  const rows = usage.lanes.map((lane) => {
    const total = fromUsageJson(lane);
    return [lane.name, String(lane.jobs), tokensText(total), costText(total), contextText(lane.context_left)];
  });
  if (usage.tokens === null && usage.cost_usd === null) return summary;
  return `${summary}\n\n${table(['Lane', 'Jobs', 'Tokens', 'Cost', 'Context left'], rows)}`;
}

function attribution(report: Report): string {
  const { run } = report;
  const agents = Object.entries(report.agents).map(([role, agent]) => `${role} ${agent}`);
  const roles = agents.length > 0 ? ` Agents: ${agents.join(', ')}.` : '';
  const origin = escape(`Written by Espalier from run ${run.id}, at ${run.autonomy} autonomy.${roles}`);
  return [origin, hypothesesList(report)].filter(Boolean).join('\n\n');
}

function tasksTable({ tasks = [] }: Report): string {
  const rows = tasks.map(({ wave, id, goal, status, repairs, commits }) => [
    String(wave),
    id,
    headline(goal, 120),
    status,
    String(repairs),
    commits.map(shortSha).join(', '),
  ]);
  return table(['Wave', 'Task', 'Goal', 'Status', 'Repairs', 'Commits'], rows);
}

function decisionsTable({ decisions }: Report): string {
  const rows = decisions.map(({ at, gate, subject, option, who, by, why }) => [
    `${at.slice(0, 16).replace('T', ' ')} UTC`,
    gate,
    subject,
    option,
    `${who} (${by})`,
    why,
  ]);
  return table(['When', 'Gate', 'About', 'Decision', 'By', 'Why'], rows);
}

function denialsTable({ denials }: Report): string {
  const rows = denials.map(({ lane, task, command, decision, reason }) => [
    task ?? lane,
    headline(command, 200),
    decision === 'deny' ? 'denied' : 'needed approval',
    reason,
  ]);
  return table(['Where', 'Command', 'Ruling', 'Why'], rows);
}

/** What passed in a lab is in its comparison already, so only the rest is listed. */
function gatesTable({ gates, units }: Report): string {
  const isRoutine = ({ gate, name, command, outcome }: Report['gates'][number]): boolean =>
    outcome === 'passed' &&
    (name === 'scope' || (units !== undefined && gate !== 'Base' && (command !== null || name === 'findings')));
  const rows = gates
    .filter((entry) => !isRoutine(entry))
    .map(({ gate, name, command, outcome, seconds, detail }) => [
      gate,
      command ? `${name}: ${command}` : name,
      outcome,
      seconds === null ? '' : duration(seconds),
      detail,
    ]);
  return table(['Gate', 'Check', 'Result', 'Time', 'Detail'], rows);
}
