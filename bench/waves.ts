// A plan of 12 equal jobs in 3 Waves, from its approval to its end, against the same commands run with no engine.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { median } from 'simple-statistics';
import { task, TestProject } from '../e2e/support/project.ts';
import type { Figure } from './figures.ts';

const WAVES = 3;
const TASKS_PER_WAVE = 4;
const ROUNDS = 5;

const AGENT = `
  if [ "$ESPALIER_JOB" = review ]
  then echo '{"verdict":"pass","confidence":"high","rationale":"Fine."}' > "$ESPALIER_OUTBOX/result.json"
  else sleep 0.5; echo done > "$ESPALIER_TASK.txt"
  fi`;

const waves = Array.from({ length: WAVES }, (_wave, wave) =>
  Array.from({ length: TASKS_PER_WAVE }, (_task, index) =>
    task(`w${wave}t${index}`, { after: wave > 0 ? [`w${wave - 1}t${index}`] : [] }),
  ),
);

export async function measureWaves(): Promise<Figure[]> {
  const command = ['sh', '-c', AGENT];
  const project = await TestProject.create({ config: { agents: { first: { command }, second: { command } } } });
  try {
    const [ours, bare]: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await timeRun(project));
      bare.push(await timeCommands(project));
    }
    const [measured, baseline] = [median(ours) / WAVES, median(bare) / WAVES];
    const name = `One Wave of ${TASKS_PER_WAVE} jobs, against its agents and checks alone`;
    return [{ name, measured, baseline, target: 'at most 250 ms more', met: measured - baseline <= 250 }];
  } finally {
    project.dispose();
  }
}

async function timeRun(project: TestProject): Promise<number> {
  const { data } = await project.approve(waves.flat());
  const { run, decisions } = await project.report(data.id);
  if (run.status !== 'done') throw new Error(`The run ended ${run.status}: ${run.headline}`);
  return Date.parse(run.updated_at) - Date.parse(decisions[0].at);
}

/** The run's critical path: each Wave's jobs side by side, its gate, and then the final gate. */
async function timeCommands({ folder, env }: TestProject): Promise<number> {
  const shell = (line: string, variables: Record<string, string> = {}): Promise<unknown> =>
    promisify(execFile)('sh', ['-c', line], { cwd: folder, env: { ...env, ESPALIER_OUTBOX: folder, ...variables } });
  const gate = async (tasks: { verify: string }[]): Promise<void> => {
    for (const { verify } of tasks) await shell(verify);
    await shell(AGENT, { ESPALIER_JOB: 'review' });
  };

  const started = performance.now();
  for (const tasks of waves) {
    await Promise.all(tasks.map(({ id, verify }) => shell(AGENT, { ESPALIER_TASK: id }).then(() => shell(verify))));
    await gate(tasks);
  }
  await gate(waves.slice(0, -1).flat());
  return performance.now() - started;
}
