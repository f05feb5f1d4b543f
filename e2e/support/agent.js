// The custom agent of the tests. It is committed to each test repository, beside the test's own `behaviour.js`.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import behaviour from './behaviour.js';

const { ESPALIER_OUTBOX: outbox, ESPALIER_JOB: job, ESPALIER_ROLE: role, ESPALIER_TASK: task } = process.env;
const prompt = readFileSync(process.env.ESPALIER_PROMPT_FILE, 'utf8');

const turn = {
  job,
  role,
  task,
  prompt,
  env: process.env,
  exists: existsSync,
  read: (path) => readFileSync(path, 'utf8'),
  sh: (line) => execSync(line, { encoding: 'utf8' }),
  write(path, text = `${task}\n`) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  },
  result: (value) =>
    writeFileSync(join(outbox, 'result.json'), typeof value === 'string' ? value : JSON.stringify(value)),
  /** Waits until the test releases this call. */
  async hold() {
    while (!existsSync(join(outbox, 'released'))) await sleep(25);
  },
};

const defaults = {
  implement: () => turn.write(`${task}.txt`),
  review: () => turn.result({ verdict: 'pass', confidence: 'high', rationale: 'Nothing blocks.' }),
  adjudicate: () => turn.result({ verdict: 'fix', confidence: 'medium', rationale: 'It never writes the file.' }),
};

const call = { job, role, task, cwd: process.cwd(), port: Number(process.env.ESPALIER_PORT), at: Date.now() };
writeFileSync(join(outbox, 'call.json'), JSON.stringify(call));
console.log(`${role} ${job} ${task ?? ''}`);
await (behaviour[job] ?? defaults[job])?.(turn);
