// What a finished lab says: who leads, why each lane stands where it does, and what was not verified.
import { byRank, formatAgainstBase, formatValue, type LabProgress, type LabUnit } from '#shared/lab';
import type { Outcome } from '#shared/progress';
import { count, headline, shortSha, someOf } from '#shared/text';
import type { Baseline } from './baseline.ts';
import type { LabRun } from './context.ts';
import type { Hypothesis } from './input.ts';

const MAX_RATIONALE_LENGTH = 300;

/** Comes after the ranks. */
export function conclude(lab: LabRun, baseline: Baseline, unmatched: string[]): void {
  const { progress } = lab;
  const leader = findLeader(progress);
  for (const unit of progress.units) if (unit.rank !== null) unit.reason = standingOf(unit, progress, unit === leader);
  progress.phase = 'ended';
  progress.leader = leader?.id ?? null;
  progress.tip = leader?.commit ?? lab.run.base;
  progress.conclusion = leader ? describeLead(progress, leader) : `No clear winner. ${whyNoLeader(progress)}`;
  const status = leader?.findings?.status ?? 'completed';
  if (status !== 'completed') progress.conclusion += ` Its own findings call the work ${status}.`;
  progress.outcome = describeOutcome(lab, baseline, leader, unmatched);

  const margin = leader?.againstBase ? formatAgainstBase(leader.againstBase) : 'by judgement';
  progress.headline = leader ? `${leader.id} leads, ${margin}${leader.tied ? ', in a tie' : ''}` : 'No clear winner';
}

function findLeader({ comparison, confirmation, units }: LabProgress): LabUnit | undefined {
  if (comparison === 'measured') return units.find(({ id }) => confirmation?.confirmed && id === confirmation.id);
  return units.find(({ rank, tied, verdict }) => rank === 1 && !tied && verdict?.verdict === 'pass');
}

function standingOf(unit: LabUnit, { confirmation }: LabProgress, leads: boolean): string {
  const { verdict, againstBase } = unit;
  if (verdict) return `The adviser says ${verdict.verdict}: ${headline(verdict.rationale, MAX_RATIONALE_LENGTH)}`;
  if (leads) return 'It beats the base, confirmed on fresh samples';
  if (confirmation?.id === unit.id) return 'It looked best, but fresh samples could not tell it from the base';
  if (againstBase?.verdict === 'within_noise') return 'It cannot be told from the base';
  if (againstBase?.verdict === 'worse') return 'It is worse than the base';
  return `It measured better than the base${unit.rank === 1 ? ', and ties with the best' : ', but is not the best'}`;
}

function describeLead({ units, metric, base }: LabProgress, leader: LabUnit): string {
  const { id, measurement, againstBase, change } = leader;
  if (!measurement || !againstBase || !base.measurement) {
    const size = `${count(change.files, 'file')}, +${change.added} −${change.removed}`;
    return `${id} leads, by judgement and not by measurement: the adviser passed it, and it ranks first on checks, confidence and size (${size}).`;
  }
  const ties = units.filter((unit) => unit.rank === leader.rank && unit !== leader).map((unit) => unit.id);
  const figures = `${formatValue(measurement.median, metric)} against ${formatValue(base.measurement.median, metric)} on the base`;
  return (
    `${id} leads: ${figures} (${formatAgainstBase(againstBase)}), confirmed on fresh samples at the 1% level.` +
    (ties.length > 0 ? ` It ties with ${someOf(ties)}: the samples cannot tell them apart.` : '')
  );
}

function whyNoLeader({ units, comparison, confirmation }: LabProgress): string {
  const first = byRank(units).filter(({ rank }) => rank === 1);
  if (first.length === 0) return 'No lane could be ranked.';
  if (confirmation) return `${confirmation.id} looked best, but fresh samples could not tell it from the base.`;
  if (comparison === 'measured') return 'No lane measured better than the base.';
  if (first[0]?.verdict?.verdict !== 'pass') return 'The adviser passed no lane. That is judgement, not measurement.';
  return `${someOf(first.map(({ id }) => id))} tie, by judgement and not by measurement.`;
}

function describeOutcome(
  { run, input, progress }: LabRun,
  { tolerated }: Baseline,
  leader: LabUnit | undefined,
  unmatched: string[],
): Outcome {
  const { metric, units } = progress;
  const protect = progress.protect.filter((glob) => !unmatched.includes(glob));
  const ranked = units.filter(({ rank }) => rank !== null);
  const checks = run.settings.checks.map(({ name }) => name);
  const verified = [
    checks.length > 0 && `Espalier ran ${someOf(checks)} on the base and on each ranked lane’s commit`,
    protect.length > 0 && `No ranked lane changed ${someOf(protect)}`,
    metric &&
      `Espalier ran \`${metric.command}\` ${metric.runs} times on each ranked lane and on the base, interleaved, after a warm-up, with no agent at work`,
  ];
  const notVerified = [
    'The findings are the agents’ own words',
    !metric && 'There is no metric, so the ranking is judgement',
    metric && 'No reviewer read the changes, and a lane can suit the benchmark without helping real use',
    metric && protect.length === 0 && 'No file was protected, so a lane may have changed the benchmark itself',
    unmatched.length > 0 && `Nothing on the base matches the protected ${someOf(unmatched)}`,
    checks.length === 0 && 'The project has no checks set',
    ...Object.entries(tolerated).map(([name, tests]) =>
      tests.length > 0
        ? `${name} already fails on the base, and the same failures were tolerated: ${someOf(tests)}`
        : `${name} already fails on the base and names no test, so a new failure in it would not show`,
    ),
    !run.settings.sandbox.enabled && 'There was no sandbox, so one lane’s code could have reached another’s',
  ];
  const next =
    leader && `Read the change of ${leader.id}, then keep it as a branch: espalier lab keep ${run.id} ${leader.id}`;
  return {
    verified: ranked.length > 0 ? verified.filter((line) => typeof line === 'string') : [],
    notVerified: notVerified.filter((line) => typeof line === 'string'),
    leftForYou: [...(next && leader.keptAs.length === 0 ? [next] : []), ...input.hypotheses.flatMap(earlierWork)],
  };
}

function earlierWork({ id, earlier }: Hypothesis): string[] {
  return earlier.flatMap(({ attempt, outcome, commit, keptAs }) => {
    const kept = keptAs.length > 0 ? `, and as ${someOf(keptAs)}` : '';
    return commit
      ? [`Attempt ${attempt} of ${id} (${outcome}) is no longer compared. It is kept at ${shortSha(commit)}${kept}`]
      : [];
  });
}
