// The per-turn context hook, from the agent's call to its answer, against the same call to an empty handler.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'simple-statistics';
import { task, TestProject, until } from '../e2e/support/project.ts';
import { readOrEmpty } from '../src/main/support/read.ts';
import type { Figure } from './figures.ts';

const SIZES = [20, 2000];
const SPECS_PER_LAYER = 10;
const WARM_UP = 50;
const CALLS = 200;
// Turns are seconds apart, so what the engine does after one reply never delays the next.
const PAUSE_MS = 10;
const EMPTY_HANDLER = `require('node:http').createServer((request, response) => request.resume().on('end', () => response.end('{}')))
  .listen(0, '127.0.0.1', function () { console.log(this.address().port); })`;

interface Subject {
  end: () => void;
  /** Returns the context that it was answered with. */
  call: () => Promise<string>;
  times: number[];
}

export async function measureHook(): Promise<Figure[]> {
  const subjects: Subject[] = [];
  try {
    subjects.push(await startEmptyHandler());
    for (const size of SIZES) subjects.push(await startTask(size));
    // In turn, so that whatever else the machine does weighs on all alike.
    for (let round = 0; round < WARM_UP + CALLS; round++) {
      for (const [index, { call, times }] of subjects.entries()) {
        await sleep(PAUSE_MS);
        const started = performance.now();
        const context = await call();
        if (round >= WARM_UP) times.push(performance.now() - started);
        if (context.includes('layer0/rule1.md') !== index > 0) throw new Error(`The hook answered: ${context}`);
      }
    }
    const [baseline = 0, ...others] = subjects.map(({ times }) => median(times));
    return others.map((measured, index) => ({
      name: `Per-turn context hook with ${SIZES[index]} spec files, against an empty handler`,
      measured,
      baseline,
      target: 'at most 3 ms more',
      met: measured - baseline <= 3,
    }));
  } finally {
    for (const { end } of subjects) end();
  }
}

function specFiles(size: number): Record<string, string> {
  const files = Array.from({ length: size }, (_file, index) => {
    const [layer, number] = [`layer${Math.floor(index / SPECS_PER_LAYER)}`, index % SPECS_PER_LAYER];
    const [name, matter] = number === 0 ? ['index', `---\npaths: [${layer}/]\n---\n`] : [`rule${number}`, ''];
    return [`.espalier/spec/${layer}/${name}.md`, `${matter}# ${name}\n\n${'- A rule that must hold.\n'.repeat(40)}`];
  });
  const workflow = '[workflow-state:in_progress]\nFollow the specs.\n[/workflow-state:in_progress]\n';
  return { ...Object.fromEntries(files), '.espalier/workflow.md': workflow };
}

/** Its worker stands in for Claude Code, and only says where its hooks go. */
async function startTask(size: number): Promise<Subject> {
  const config = { sandbox: false, roles: { lead: 'first', worker: 'claude', adviser: 'second' } };
  const project = await TestProject.create({ files: specFiles(size), config });
  const [bin, address] = [join(project.folder, 'bin'), join(project.folder, 'hook')];
  const script = `[ -n "$ESPALIER_HOOK_URL" ] || exit 0; echo "$ESPALIER_HOOK_URL $ESPALIER_HOOK_TOKEN" > ${address}; sleep 600`;
  mkdirSync(bin);
  writeFileSync(join(bin, 'claude'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  project.env.PATH = [bin, project.env.PATH].join(delimiter);

  const { data } = await project.cli('run', '--plan', project.plan([task('one', { scope: ['layer0/one.txt'] })]));
  project.start('decide', data.dossiers[0].id, 'approve');
  const [url, token] = (await until(() => readOrEmpty(address), 'the worker to start')).trim().split(' ');
  return { end: () => project.dispose(), call: () => post(url, token), times: [] };
}

async function startEmptyHandler(): Promise<Subject> {
  const server = spawn(process.execPath, ['-e', EMPTY_HANDLER]);
  const port = Number(await once(server.stdout, 'data'));
  return { end: () => server.kill(), call: () => post(`http://127.0.0.1:${port}`, 'none'), times: [] };
}

async function post(url?: string, token?: string): Promise<string> {
  const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: '{"prompt":"Go on."}' };
  return (await fetch(`${url}/UserPromptSubmit`, request)).text();
}
