// Runs and dossiers as plain text.
import { describeAssignment } from '#shared/config';
import type { OpenDossier } from '#shared/dossier';
import { handoffLines } from '#shared/handoff';
import type { LabProgress } from '#shared/lab';
import type { Outcome, PlanProgress } from '#shared/progress';
import { describeDrift } from '#shared/drift';
import { headlineOf, type RunDetail, type RunSummary } from '#shared/run';
import { contextText, describeTotal } from '#shared/spend';
import { count, headline, shortSha } from '#shared/text';
import { describeBudget, describeWait } from '#shared/usage';
import { comparisonRows } from '../runs/report/lab-table.ts';
import { formatTerms } from './format-contract.ts';
import { formatPull } from './format-pull.ts';

const OUTPUT_LINES = 20;

export function formatRun(detail: RunDetail): string {
  const { run, progress } = detail;
  const showsPlan = run.dossiers.some(({ gate }) => gate === 'G1');
  const hasBranch = run.kind !== 'lab' && (run.kind !== 'memory' || progress.tip !== run.base);
  const blocks = [
    [
      `${run.title}  (${run.id})`,
      `${run.status}: ${headlineOf(run)}`,
      `${hasBranch ? `branch ${run.branch},` : run.kind} from ${run.baseName} (${shortSha(run.base)})`,
      ...(run.drift?.behind ? [describeDrift(run.drift)] : []),
      ...formatUse(detail),
    ].join('\n'),
    progress.kind === 'plan' && formatWaves(progress, showsPlan),
    progress.kind === 'plan' && showsPlan && formatTerms(run.id, progress),
    progress.kind === 'lab' && formatLab(progress),
    progress.kind === 'pull' && formatPull(progress),
    progress.outcome && formatOutcome(progress.outcome),
    ...run.dossiers.map(formatDossier),
    isHeld(run) && `Carry on with: espalier resume ${run.id}`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

export function formatRunList(runs: RunSummary[]): string {
  if (runs.length === 0) return 'No runs yet. Start one with: espalier run "<request>"';
  return columns(
    runs.map((run) => {
      const dossiers = run.dossiers.map(({ gate, id }) => `${gate} (dossier ${id})`);
      const note = dossiers.length > 0 ? `needs you: ${dossiers.join(', ')}` : headlineOf(run);
      const idle = run.status === 'running' && !run.attended ? ` (espalier resume ${run.id} carries it on)` : '';
      return [run.id, run.status, headline(run.title, 50), note + idle];
    }),
  );
}

export function columns(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_cell, index) =>
    rows.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, index) => cell.padEnd(widths[index] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

function formatUse({ run, settings, spend, lanes }: RunDetail): string[] {
  const budget = describeBudget(settings.budget ?? {});
  const overrides = Object.entries(settings.overrides ?? {}).map(([role, to]) => `${role} ${describeAssignment(to)}`);
  const waits = new Set(lanes.flatMap(({ wait }) => (wait ? describeWait(wait) : [])));
  const working = lanes.filter(({ busy, contextLeft }) => busy && contextLeft !== null);
  return [
    (spend.jobs > 0 || spend.tokens) && `used ${count(spend.jobs, 'job')}: ${describeTotal(spend)}`,
    budget && `budget: ${budget}`,
    working.length > 0 &&
      `context left: ${working.map((lane) => `${lane.name} ${contextText(lane.contextLeft)}`).join(', ')}`,
    overrides.length > 0 && `chosen by you: ${overrides.join(', ')}`,
    ...[...waits].map((wait) => `${wait}. To try now: espalier resume ${run.id}`),
  ].filter((line): line is string => Boolean(line));
}

function isHeld({ status, attended }: RunSummary): boolean {
  return status === 'paused' || status === 'stopped' || status === 'failed' || (status === 'running' && !attended);
}

/** At G1 each task is shown whole, since that is what is being approved. */
function formatWaves({ waves }: PlanProgress, whole: boolean): string {
  const blocks = waves.map((wave) => {
    if (whole && wave.tip === null) {
      const tasks = wave.tasks.map(({ task }) =>
        [
          `${task.id}: ${task.goal}`,
          `may change: ${[...task.scope, ...(task.resources ?? [])].join(', ')}`,
          `verified by: ${task.verify}`,
          ...(task.data_access ? [`server data: ${task.data_access}`] : []),
        ].join('\n'),
      );
      return `${wave.name}\n${tasks.map((text) => `  ${indent(text, 4).trimStart()}`).join('\n')}`;
    }
    const rows = wave.tasks.map(({ task, status, repairs, activity }) => [
      task.id,
      status,
      headline([repairs > 0 && count(repairs, 'repair'), activity].filter(Boolean).join(' · '), 90),
    ]);
    const handoff = list('Handoff', wave.handoff ? handoffLines(wave.handoff) : []);
    return `${wave.name}\n${indent([columns(rows), handoff].filter(Boolean).join('\n'), 2)}`;
  });
  return blocks.join('\n');
}

/** The reasons go under the table, which would otherwise be wider than a terminal. */
function formatLab(progress: LabProgress): string {
  if (progress.phase === 'proposing') return '';
  // At G1 each hypothesis is shown whole, since that is what is being approved.
  if (progress.phase === 'approval')
    return list(
      'Hypotheses',
      progress.units.map(({ id, text }) => `${id}: ${text}`),
    );
  const units = progress.units.map((unit) => ({ ...unit, status: unit.outcome ?? unit.state }));
  const table = columns(comparisonRows({ ...progress, units }).map((row) => row.slice(0, -1)));
  const reasons = list(
    'Why',
    units.map(({ id, reason }) => `${id}: ${reason}`),
  );
  return [progress.conclusion, table, reasons].filter(Boolean).join('\n\n');
}

function formatOutcome({ verified, notVerified, leftForYou }: Outcome): string {
  const sections = [list('Verified', verified), list('Not verified', notVerified), list('Left for you', leftForYou)];
  return sections.filter(Boolean).join('\n');
}

function formatDossier(dossier: OpenDossier): string {
  const recommended = dossier.form === 'recommendation' ? dossier.recommended : null;
  const options = dossier.options.map(({ id, label, effect, note }) => [
    `${id === recommended ? '*' : ' '} ${id}`,
    `${label}. ${effect}${note === 'required' ? ' Needs --note.' : ''}`,
  ]);
  const lines = [
    `${dossier.gate}: ${dossier.title}`,
    dossier.why,
    ...dossier.verified.map(({ text, passed }) => `  ${passed ? '✓' : '✗'} ${text}`),
    ...(dossier.form === 'recommendation' ? dossier.risks.map((risk) => `  ! ${risk}`) : []),
    dossier.output
      ?.split('\n')
      .slice(-OUTPUT_LINES)
      .map((line) => `  │ ${line}`)
      .join('\n'),
    dossier.form === 'recommendation'
      ? `Recommended (${dossier.confidence} confidence): ${dossier.recommended}. ${dossier.rationale}`
      : `To unblock: ${dossier.unblock}`,
    columns(options),
    `Answer with: espalier decide ${dossier.id} ${recommended ?? '<option>'}`,
  ];
  return lines.filter(Boolean).join('\n');
}

function list(title: string, items: string[]): string {
  return items.length > 0 ? `${title}\n${items.map((item) => `  - ${item}`).join('\n')}` : '';
}

function indent(text: string, spaces: number): string {
  return text.replaceAll(/^(?=.)/gm, ' '.repeat(spaces));
}
