import type { Report } from '#shared/report';
import { count, duration, headline, shortSha } from '#shared/text';

const MAX_LISTED_FILES = 100;

export function toMarkdown(report: Report): string {
  const { run, changes, usage } = report;
  const added = changes.reduce((sum, change) => sum + change.added, 0);
  const removed = changes.reduce((sum, change) => sum + change.removed, 0);
  const agents = Object.entries(report.agents).map(([role, agent]) => `${role} ${agent}`);
  const hiddenFiles = changes.length - MAX_LISTED_FILES;

  const blocks = [
    `# ${escape(run.title)}`,
    `**${run.status}** · ${escape(run.headline)}`,
    `Branch \`${run.branch}\` at ${shortSha(report.tip)}, from ${shortSha(run.base)}: ` +
      `${count(changes.length, 'file')} changed, +${added} −${removed}.`,
    report.request && `> ${escape(report.request)}`,
    section('Left for you', list(report.left_for_you)),
    section('Verified', list(report.verified)),
    section('Not verified', list(report.not_verified)),
    section('Tasks', tasksTable(report)),
    section(
      'Changes',
      table(
        ['File', 'Added', 'Removed'],
        changes.slice(0, MAX_LISTED_FILES).map((change) => [change.path, String(change.added), String(change.removed)]),
      ),
    ),
    hiddenFiles > 0 && `And ${count(hiddenFiles, 'more file')}, listed in report.json.`,
    section('Decisions', decisionsTable(report)),
    section('Commands that were stopped', denialsTable(report)),
    section('Gates', gatesTable(report)),
    '---',
    escape(
      `Run ${run.id}, ${run.autonomy} autonomy: ${count(usage.jobs, 'job')} in ${duration(usage.agent_seconds)}, ` +
        `checks in ${duration(usage.check_seconds)}.${agents.length > 0 ? ` Agents: ${agents.join(', ')}.` : ''} ` +
        'Espalier ran every check itself, and never merges.',
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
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

function gatesTable({ gates }: Report): string {
  const rows = gates
    .filter(({ name, outcome }) => name !== 'scope' || outcome !== 'passed')
    .map(({ gate, name, command, outcome, seconds, detail }) => [
      gate,
      command ? `${name}: ${command}` : name,
      outcome,
      seconds === null ? '' : duration(seconds),
      detail,
    ]);
  return table(['Gate', 'Check', 'Result', 'Time', 'Detail'], rows);
}

function section(title: string, body: string): string {
  return body && `## ${title}\n\n${body}`;
}

function list(items: string[]): string {
  return items.map((item) => `- ${escape(item)}`).join('\n');
}

function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [header, header.map(() => '---'), ...rows.map((row) => row.map(escape))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** Keeps text on one line, and from becoming a link, an image, HTML, a list or a table's edge. */
function escape(text: string): string {
  return text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replaceAll(/[`|\\]|[^ `|\\]+/g, escapeWord)
    .replace(/^(\d+(?=[.)])|(?=[#+-]))/, '$1\\');
}

/** Viewers link a bare address even when it is escaped, but never inside code. */
function escapeWord(word: string): string {
  return /:\/\/|www\.|.@./i.test(word) ? `\`${word}\`` : word.replaceAll(/[\\`*_[\]<>|~&$]/g, String.raw`\$&`);
}
