import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AUTONOMY_LEVELS } from '#shared/config';
import type { Job } from '../runs/actions.ts';
import { FLOOR_FILE, Rules, SHARED_FILES } from './testing/rules.ts';
import { planOf, Simulator, task } from './testing/simulator.ts';
import { type Script, verdict } from './testing/world.ts';

/** After this many steps nothing more goes wrong, and the run must end within as many again. */
const TROUBLED_STEPS = 400;

const plans = fc
  .array(
    fc.record({
      after: fc.subarray([0, 1, 2, 3], { maxLength: 2 }),
      shares: fc.subarray([...SHARED_FILES, 'shared/**'], { maxLength: 1 }),
      risk: fc.constantFrom('low', 'standard', 'standard', 'standard', 'critical'),
    }),
    { minLength: 1, maxLength: 5 },
  )
  .map((drafts) =>
    planOf(
      ...drafts.map(({ after, shares, risk }, index) =>
        task(`t${index}`, {
          after: after.filter((other) => other < index).map((other) => `t${other}`),
          scope: [`t${index}.txt`, ...shares],
          risk,
        }),
      ),
    ),
  );

const rate = fc.constantFrom(0, 0.15, 0.7);
const scenarios = fc.record({
  plan: plans,
  autonomy: fc.constantFrom(...AUTONOMY_LEVELS),
  led: fc.boolean(),
  degraded: fc.constantFrom(false, false, true),
  rates: fc.record({ verify: rate, gate: rate, base: rate, conflict: rate, stray: rate, review: rate, mishap: rate }),
  seed: fc.integer({ min: 1, max: 2 ** 31 - 2 }),
});
type Scenario = typeof scenarios extends fc.Arbitrary<infer Value> ? Value : never;

class Dice {
  troubled = true;
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  roll() {
    this.#state = (this.#state * 48_271) % (2 ** 31 - 1);
    return this.#state / (2 ** 31 - 1);
  }

  trouble(chance: number) {
    return this.troubled && this.roll() < chance;
  }

  pick<Item>(items: Item[]) {
    return items[Math.floor(this.roll() * items.length)] as Item;
  }
}

function randomScript({ rates }: Scenario, dice: Dice): Script {
  const result = ({ job, role }: Job) => {
    if (dice.trouble(rates.mishap / 2)) return dice.pick(['not JSON', '{"tasks":1}', 'null']);
    if (role === 'lead') return dice.trouble(0.2) ? { questions: ['Which one?'] } : undefined;
    if (role === 'worker') return dice.trouble(0.2) ? { outside_scope: [{ path: 'stray.txt', reason: 'Needed' }] } : {};
    const confidence = dice.trouble(0.15) ? 'low' : 'high';
    if (job === 'adjudicate') return verdict(dice.pick(['pass', 'fix', 'escalate', 'defer', 'defer']), { confidence });
    const said = dice.trouble(rates.review) ? dice.pick(['fix', 'fix', 'fix', 'escalate']) : 'pass';
    return verdict(said, { confidence, tasks: dice.pick([[], ['t0'], ['t1', 'unknown']]) });
  };
  return {
    result,
    fails: ({ gate, lane, tolerated }) =>
      dice.trouble(gate === 'Base' ? rates.base : lane === 'gate' ? rates.gate / 2 : rates.verify) ||
      (tolerated !== undefined && dice.trouble(0.7) && 'tolerated'),
    files: (id) => {
      const own = dice.trouble(0.1) || id.includes('+') ? [] : [`${id}.txt`];
      const fix = id.includes('+') && dice.trouble(0.8) ? ['t0.txt'] : [];
      return [
        ...own,
        ...fix,
        ...(dice.trouble(rates.stray) ? [dice.pick(['stray.txt', FLOOR_FILE, ...SHARED_FILES])] : []),
      ];
    },
    asks: ({ role }) => (role === 'worker' && dice.trouble(rates.mishap / 4) ? ['npm publish'] : []),
    conflicts: () => dice.trouble(rates.conflict),
    blocks: ({ type }) => !['remember', 'finding', 'decision'].includes(type) && dice.trouble(rates.mishap / 10),
  };
}

function play(scenario: Scenario, reached: Set<string>): void {
  const dice = new Dice(scenario.seed);
  const run = new Simulator({ ...scenario, ...randomScript(scenario, dice) });
  const rules = new Rules(run);
  for (let step = 0; ; step++) {
    // These only read the store, so the runner has them at once.
    for (let read; (read = run.now.actions.find(({ type }) => type === 'autonomy'));) run.complete(read);
    rules.inspect();
    if (run.now.ending) break;
    if (step > 2 * TROUBLED_STEPS) throw new Error('The run does not end.');
    dice.troubled = step < TROUBLED_STEPS;

    if (dice.trouble(0.004)) {
      const passed = run.now.progress.waves.filter(
        ({ tasks, tip }) => tip && tasks.some((each) => each.status === 'done'),
      );
      const keepWaves = dice.pick([0, ...passed.map(({ number }) => number)]);
      run.revise(dice.pick([{ note: 'Otherwise' }, { keepWaves }]));
      reached.add(`kept ${Math.min(run.now.progress.keptWaves, passed.length, 1)} of ${Math.min(passed.length, 1)}`);
      continue;
    }
    // The runner stores these two steps in the tick that wants them, so no request can come in between.
    if (dice.trouble(0.005) && !run.now.actions.some(({ key }) => /\/(requests|amend)#/.test(key))) {
      run.request('Otherwise');
      continue;
    }
    const action = dice.pick(run.now.actions);
    const { type, request } = action;
    const offered = type === 'dossier' ? request.dossier.options.filter(({ id }) => id !== 'stop') : [];
    const option = (dice.troubled ? dice.pick(offered) : offered[0])?.id ?? '';
    rules.record(action, run.complete(action, option, 'A note'), option);

    if (type === 'dossier') reached.add(`${request.dossier.gate} ${option}`);
    if (type === 'decision') reached.add(`unasked ${request.option}`);
    if (type === 'check' && request.gate.endsWith('bisect')) reached.add('bisect');
    if (type === 'finding' && request.name.startsWith('combine')) reached.add('conflict');
    if (type === 'job' && request.task?.startsWith('final-fix')) reached.add('final fix');
    if (type === 'job' && request.task?.startsWith('changes')) reached.add('request');
  }
  reached.add(run.now.ending);
  for (const { status } of run.tasks) reached.add(`task ${status}`);
}

test('every rule holds over random plans, outcomes, answers and orders', async () => {
  const reached = new Set<string>();
  await fc.assert(
    fc.property(scenarios, (scenario) => play(scenario, reached)),
    { seed: 1, numRuns: 300, endOnFailure: true },
  );

  const options = {
    G1: ['approve', 'changes', 'fix-first'],
    G2: ['retry', 'overrule', 'takeover', 'skip', 'revise'],
    G3: ['retry', 'overrule', 'takeover', 'skip', 'revise', 'accept', 'revert', 'widen', 'finish'],
    G4: ['accept', 'retry', 'revise', 'finish'],
    floor: ['allow', 'refuse', 'revert', 'skip'],
    question: ['answer', 'assume'],
    blocked: ['retry', 'skip', 'handback'],
    unasked: ['approve', 'changes', 'skip', 'widen'],
    task: ['done', 'skipped', 'blocked'],
    kept: ['0 of 0', '0 of 1', '1 of 1'],
  };
  const paths = Object.entries(options).flatMap(([gate, ids]) => ids.map((id) => `${gate} ${id}`));
  const missed = [...paths, 'bisect', 'conflict', 'final fix', 'request', 'done', 'partial'].filter(
    (path) => !reached.has(path),
  );
  expect(missed).toEqual([]);
});
