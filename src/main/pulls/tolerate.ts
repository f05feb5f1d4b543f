// A check that fails on the base too would keep back every fix and rebase. As in a plan, only the user may tolerate it.
import { type Dossier, STOP } from '#shared/dossier';
import { shortSha } from '#shared/text';
import { failuresOf, GATE_LANE, type Ran, runEveryCheck } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { ask, perform } from '../runs/perform.ts';
import type { PullRun } from './cycle.ts';

/** Whether the gate is worth running again. It changes `run.cycle.baseline`, which the round then stores. */
export function tolerate(flow: Flow, { cycle }: PullRun, { check }: Ran, base: string): boolean {
  const { commit, compared, tolerated } = cycle.baseline;
  const earlier = commit === base ? compared : [];
  if (earlier.includes(check.name)) return false;
  cycle.baseline = { commit: base, compared: [...earlier, check.name], tolerated };

  perform(flow, 'lane', { ...GATE_LANE, at: base });
  const ran = runEveryCheck(flow, { lane: GATE_LANE.name, gate: 'Base', commit: base }, [check]);
  const [onBase] = ran;
  if (onBase?.result.outcome !== 'failed' || ask(flow, baseDossier(onBase, base)).option !== 'tolerate') return false;
  cycle.baseline = { ...cycle.baseline, tolerated: { ...tolerated, ...failuresOf(ran) } };
  return true;
}

function baseDossier({ check, result }: Ran, base: string): Dossier {
  const isNamed = result.failures.length > 0;
  return {
    form: 'recommendation',
    gate: 'blocked',
    title: `The check ${check.name} fails on the base too`,
    why: 'Nothing is pushed until the local checks pass, and only you can choose to tolerate a failure.',
    verified: [
      { text: `On ${shortSha(base)}, \`${check.run}\` ${result.detail}`, passed: false, terminal: result.terminal },
    ],
    risks: [
      isNamed
        ? 'A new fault in a test that already fails goes unseen'
        : 'Its output names no test, so the whole check is tolerated',
    ],
    recommended: 'tolerate',
    confidence: isNamed ? 'medium' : 'low',
    rationale: 'The failure is not this pull request’s, and its CI still judges whatever is pushed.',
    output: result.output,
    options: [
      { id: 'tolerate', label: 'Tolerate it', effect: 'For the rest of this run, only new failures block a push.' },
      { id: 'repair', label: 'Have it repaired', effect: 'The worker tries to mend it in this pull request.' },
      STOP,
    ],
  };
}
