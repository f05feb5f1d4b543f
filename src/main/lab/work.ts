// The agent's part of a trial: it works and reports, and the engine commits whatever it left.
import { type Assignment, describeAssignment } from '#shared/config';
import { findingsSchema, type LabUnit, type UnitOutcome } from '#shared/lab';
import { countLines } from '#shared/run';
import { count, headline, someOf } from '#shared/text';
import type { LaneCommit } from '../lanes/commit.ts';
import type { Job, JobResult } from '../runs/actions.ts';
import { commitMessage } from '../runs/commit-message.ts';
import { floorEditsDossier, workAboveFloor } from '../runs/floor.ts';
import type { Flow } from '../runs/flow.ts';
import { ask, bounceUntilValid, insist, perform } from '../runs/perform.ts';
import { scopeMatcher } from '../runs/scope.ts';
import type { Checked } from '../support/typed-file.ts';
import { findingsBrief, hypothesisBrief } from './briefs.ts';
import { gateOf, show, type Trial, wayOutOf } from './context.ts';
import { checkFindings, FINDINGS_FILES, type Identity, type Report } from './findings.ts';

const MAX_SUMMARY_LENGTH = 300;

export type Worked = Pick<
  LabUnit,
  'outcome' | 'excluded' | 'reason' | 'commit' | 'change' | 'findings' | 'agent' | 'authors'
>;

interface Ending {
  outcome: UnitOutcome;
  reason: string;
  report: Report | null;
}

export function work(flow: Flow, trial: Trial): Worked {
  const { lab, hypothesis, unit, name: lane } = trial;
  show(trial, 'working', 'Preparing its lane');
  const files = hypothesis.followUp?.commit ?? hypothesis.fork?.commit ?? undefined;
  const request = { name: lane, title: headline(unit.text), task: unit.id, at: lab.run.base, files };
  perform(flow, 'lane', request, wayOutOf(trial, lane));
  unit.lane = lane;

  return recordWork(flow, trial, takeTurns(flow, trial));
}

/** What a cancelled agent had written is kept, as after a timeout. Null when it had not started. */
export function salvage(flow: Flow, trial: Trial, reason: string): Worked | null {
  const { name: lane } = trial;
  const written = perform(flow, 'salvage', { lane, resultFiles: FINDINGS_FILES }, wayOutOf(trial, lane));
  if (!written) return null;
  credit(trial, [written.by]);
  const checked = checkFindings(written.files, identityOf(trial, written.worktree));
  const report = checked.ok ? checked.value : null;
  if (report) perform(flow, 'keep', { lane, ...report, outboxes: [written.outbox] }, wayOutOf(trial, lane));
  return recordWork(flow, trial, { outcome: 'cancelled', reason, report });
}

function credit({ unit }: Trial, authors: Assignment[]): void {
  Object.assign(unit, { authors, agent: [...new Set(authors.map(describeAssignment))].join(', ') });
}

function recordWork(flow: Flow, trial: Trial, { outcome, reason, report }: Ending): Worked {
  const { lab, unit } = trial;
  const passed = outcome === 'reported';
  perform(flow, 'finding', { gate: gateOf(trial), name: 'findings', task: unit.id, passed, detail: reason });
  const { commit, files: changes } = commitBelowFloor(flow, trial, passed ? report : null);
  const paths = changes.map(({ path }) => path);
  const worked: Worked = {
    outcome,
    excluded: null,
    reason,
    agent: unit.agent,
    authors: unit.authors,
    commit,
    change: { files: changes.length, ...countLines(changes) },
    findings: report && {
      status: report.findings.status,
      items: report.findings.findings.map(({ type, summary }) => ({
        type,
        summary: headline(summary, MAX_SUMMARY_LENGTH),
      })),
    },
  };
  if (!passed) return worked;
  if (!commit) return { ...worked, excluded: 'no_change', reason: 'It reported and changed nothing' };

  const touched = lab.progress.protect.length > 0 ? paths.filter(scopeMatcher(lab.progress.protect)) : [];
  if (touched.length === 0) return worked;
  const detail = `It changed protected files: ${someOf(touched)}`;
  perform(flow, 'finding', { gate: gateOf(trial), name: 'protect', task: unit.id, commit, passed: false, detail });
  return { ...worked, excluded: 'protected_files', reason: detail };
}

function takeTurns(flow: Flow, trial: Trial): Ending {
  const { hypothesis, name: lane } = trial;
  const job: Job = {
    lane,
    role: 'worker',
    job: 'hypothesis',
    task: hypothesis.id,
    assignment: hypothesis.assignment,
    prompt: () => hypothesisBrief(trial),
    schema: findingsSchema,
    resultFiles: FINDINGS_FILES,
    timeoutSeconds: hypothesis.timeoutSeconds,
  };
  const turns: JobResult[] = [];
  const runJob = (turn: Job): JobResult => {
    show(trial, 'working', turns.length === 0 ? 'Testing the hypothesis' : 'Finishing its findings');
    const result = perform(flow, 'job', turn, wayOutOf(trial, lane));
    turns.push(result);
    credit(
      trial,
      turns.map(({ standIn }) => standIn ?? job.assignment),
    );
    return result.cutShort ? { ...result, asked: [] } : result;
  };
  // A later turn needs to write only the file that was wrong.
  const files = (): Record<string, string> => Object.assign({}, ...turns.map(({ written }) => written?.files));
  const check = ({ written }: JobResult): Checked<Report> =>
    checkFindings(files(), identityOf(trial, written?.worktree ?? ''));

  const { checked, tries } = insist(flow, () =>
    bounceUntilValid(job, {
      run: (turn) => ({
        ok: true,
        result: workAboveFloor(flow, turn, runJob, (about) => show(trial, 'waiting', about)),
      }),
      check,
      sendBack: (problems) => findingsBrief(trial, problems, files()),
    }),
  );
  show(trial, 'working', 'Committing');
  const report = checked.ok ? checked.value : null;
  const outboxes = turns.flatMap(({ written }) => written?.outbox ?? []);
  if (report) perform(flow, 'keep', { lane, ...report, outboxes }, wayOutOf(trial, lane));

  const cutShort = turns.at(-1)?.cutShort;
  if (cutShort) return { outcome: cutShort.how, reason: cutShort.detail, report };
  if (checked.ok) return { outcome: 'reported', reason: '', report };
  const outcome = FINDINGS_FILES.every((name) => name in files()) ? 'invalid_report' : 'missing_report';
  const problems = headline(checked.problems.join(' '), MAX_SUMMARY_LENGTH);
  return { outcome, reason: `No usable findings after ${count(tries, 'try', 'tries')}. ${problems}`, report };
}

function identityOf({ hypothesis: { id, assignment }, unit }: Trial, worktree: string): Identity {
  return { hypothesis_id: id, agent_id: (unit.authors?.at(-1) ?? assignment).agent, role: 'agent', worktree };
}

/** An edit on the human floor stays in the commit only if the user allows it. A lane that failed asks nobody. */
function commitBelowFloor(flow: Flow, trial: Trial, report: Report | null): LaneCommit {
  const { lab, unit, name: lane } = trial;
  const discoveries = report?.findings.findings.filter(({ type }) => type === 'discovery') ?? [];
  const message = commitMessage({
    subject: headline(unit.text),
    summary: discoveries.map(({ summary }) => headline(summary, MAX_SUMMARY_LENGTH)).join('\n'),
    run: lab.run.id,
    task: unit.id,
    agent: unit.authors ?? trial.hypothesis.assignment,
  });
  const wayOut = wayOutOf(trial, lane);
  const commit = (revert: string[]): LaneCommit => perform(flow, 'commit', { lane, message, revert }, wayOut);

  const whole = commit(FINDINGS_FILES);
  if (whole.floorEdits.length === 0) return whole;
  if (report) {
    show(trial, 'waiting', 'Changed a file on the human floor');
    const { option } = ask(flow, floorEditsDossier(gateOf(trial), whole.floorEdits, wayOut));
    if (option === 'allow') return whole;
    if (option === wayOut.option.id) wayOut.take();
    show(trial, 'working', 'Committing');
  }
  return commit(whole.floorEdits.map(({ path }) => path));
}
