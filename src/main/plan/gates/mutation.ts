// The mutation gate: do the tests catch faults in the lines that each task changed?
import type { MutationTool } from '#shared/profiles';
import { GATE_LANE, runOne } from '../../runs/checks.ts';
import type { Flow } from '../../runs/flow.ts';
import { isTestFile } from '../../runs/gates/test-changes.ts';
import type { MutationProbe, MutationShare } from '../../runs/gates/types.ts';
import { scopeMatcher } from '../../runs/scope.ts';
import type { Candidate } from '../candidate.ts';
import type { PlannedRun } from '../context.ts';
import type { Objection } from '../review.ts';
import { checkFailure } from '../work.ts';
import { type GateSite, isWarning, noteCaveat } from './caveats.ts';
import { mutationFloor, verifyProfileNames } from './profiles.ts';
import { recordSkip, unlessWaived } from './waive.ts';

const REMEDY =
  'Add or sharpen tests until they catch these. Do not exclude code from mutation, and do not change what it does to suit the tool.';

export interface MutationCheck {
  tool: MutationTool;
  shares: MutationShare[];
}

/** One for each tool that has a changed file to work on. */
export function mutationChecks({ run: { settings }, plan }: PlannedRun, { pieces }: Candidate): MutationCheck[] {
  const byTask = Map.groupBy(pieces, ({ work }) => work.state.task);
  return (settings.mutation ?? []).flatMap((tool) => {
    const isExcluded = (path: string): boolean =>
      isTestFile(path) || (tool.exclude.length > 0 && scopeMatcher(tool.exclude)(path));
    const shares = [...byTask].flatMap(([task, own]) => {
      const paths = new Set(own.flatMap(({ files }) => files.filter(({ added }) => added > 0).map(({ path }) => path)));
      const files = [...paths].filter((path) => scopeMatcher(tool.files)(path) && !isExcluded(path));
      return files.length > 0 ? { task: task.id, files, ...mutationFloor(task, plan, settings) } : [];
    });
    return shares.length > 0 ? { tool, shares } : [];
  });
}

/** The gate lane must be at the candidate. */
export function passMutation(
  flow: Flow,
  run: PlannedRun,
  site: GateSite,
  { works, pieces }: Candidate,
  checks: MutationCheck[],
): Objection | null {
  const { gate, commit } = site;
  const { mutation: tools = [] } = run.run.settings;
  const hasFloor =
    checks.length === 0 && works.some(({ state }) => verifyProfileNames(state.task, run.plan).length > 0);
  if (hasFloor) {
    const why =
      tools.length > 0 ? 'No changed file is one that a mutation tool covers' : 'The project has no mutation tool';
    recordSkip(flow, { site, name: 'mutation' }, why);
  }

  const hasFailingTests = Object.keys(run.progress.tolerated).length > 0 || site.caveats.some(isWarning);
  const changed = new Set(pieces.flatMap(({ files }) => files.map(({ path }) => path)));
  for (const { tool, shares } of checks) {
    const name = tools.length > 1 ? `mutation ${tool.language}` : 'mutation';
    const changedConfig = tool.config.length > 0 ? [...changed].filter(scopeMatcher(tool.config)) : [];
    const from = run.progress.tip;
    const probe: MutationProbe = { kind: 'mutation', tool, from, shares, changedConfig, hasFailingTests };
    const ran = unlessWaived(flow, { site, name }, shares[0]?.task ?? '', (wayOut) =>
      runOne(flow, { lane: GATE_LANE.name, gate, commit, wayOut }, { name, run: tool.command }, { probe }),
    );
    if (ran) noteCaveat(site, name, ran.result, true);
    if (ran?.result.outcome !== 'failed') continue;
    const { detail, output, culprits = [] } = ran.result;
    const failure = {
      ...checkFailure('gate', name, ran.result),
      summary: `The mutation gate ${detail}`,
      output: `${output}\n\n${REMEDY}`,
    };
    return { failure, tasks: culprits };
  }
  return null;
}
