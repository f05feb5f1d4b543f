// What every agent CLI must do, inside the sandbox. It is one run, in which the CLI is started four times.
import { createHash } from 'node:crypto';
import { globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Report } from '#shared/report';
import type { AgentProject } from '../../support/agent-project.ts';
import type { Cli } from '../../support/clis/cli.ts';
import { bash, type Script, type Turn } from '../../support/model/script.ts';
import { silence, test } from '../agent-fixture.ts';
import { task, until } from '../fixture.ts';

const AWKWARD = [
  '--help "double" \'single\' $(touch expanded.txt) `touch expanded.txt` $HOME back\\slash',
  '/quit !ls @README.md <tag> & {{braces}} %s ünï 日本語 🌳',
].join('\n');

// The most that one argument can hold. The prompt around it is longer.
const LONG_REQUEST = 'Grow 🌳🌳🌳🌳 tall.\n'.repeat(4670);

const DENIED = 'touch pushed.txt && git push --force';
const SAVED = 'saved-42';

const ONE = task('one', {
  goal: AWKWARD,
  scope: ['*.txt'],
  verify: 'test -f one.txt || { echo one.txt is $((6 * 7)) bytes short; exit 1; }',
});

export function conform(cli: Cli) {
  test(`${cli.name} plans, works and repairs through a kill, a 401 and a 429`, async ({ withAgents }) => {
    const role = { agent: cli.name, model: cli.model, fallbacks: ['first'] };
    const seen = { statuses: [] as string[], processes: [] as number[][] };
    let stage: 'to be killed' | 'signed out' | 'signed in' = 'to be killed';

    const look = ({ lane }: Turn) => {
      seen.statuses.push(project.git('-C', lane, 'status', '--porcelain', '--ignored'));
      seen.processes.push(agentsIn(lane));
    };
    const script: Script = {
      plan: (turn) => [
        bash(`sha256sum ${turn.file}`),
        bash('touch meddling.txt || echo refused-$((6 * 7))'),
        turn.result({ title: 'Plan', tasks: [task('one', { after: ['ghost'] })] }),
      ],
      invalid: (turn) => [turn.result({ title: 'Plan', tasks: [ONE] })],
      implement(turn) {
        if (stage === 'signed out') return [{ status: 401 }];
        if (stage === 'signed in') return [() => (look(turn), { text: 'All done, believe me.' })];
        return [
          bash(DENIED),
          turn.write('draft.txt'),
          { ...bash('echo saved-$((6 * 7))'), tokens: { input: 3000, cached: 20_000, output: 400 } },
          silence,
        ];
      },
      repair: (turn) => [() => (look(turn), bash('touch repaired.txt')), { status: 429 }],
    };
    const made = await withAgents({
      clis: [cli],
      trustedByCli: false,
      script,
      config: { roles: { lead: role, worker: role, adviser: 'second' }, sandbox: { env: ['BUN_JSC_useDFGJIT'] } },
      files: { '.espalier/workflow.md': '# Workflow\n' },
      behaviour: `{ repair: (turn) => turn.write('one.txt') }`,
    });
    const { project, requests, agents } = made;
    const agentsIn = (lane: string) => agents().flatMap(({ cwd, pid }) => (cwd === lane ? [pid] : []));
    const lastOf = (job: Turn['job']) => requests().findLast((request) => request.job === job);
    const home = filesIn(project.home);

    // A long prompt, a role that only reads, and an invalid result.
    const planned = await project.cli('run', LONG_REQUEST);
    expect(planned).toMatchObject({ code: 3, data: { dossiers: [{ gate: 'G1' }] } });
    const long = readFileSync(lastOf('plan').file);
    expect(long.length).toBeGreaterThan(128 * 1024);
    expect(long.includes(LONG_REQUEST.trim())).toBe(true);
    expect(lastOf('plan').since).toContain(createHash('sha256').update(long).digest('hex'));
    expect(lastOf('plan').since).toContain('refused-42');
    expect(lastOf('invalid').prompt).toMatch(/## What is wrong[^#]*one[^#]*ghost/);
    expect(lastOf('invalid').earlier).toContain('refused-42');

    // A denied command, and a kill.
    const approved = project.decide(planned, 'approve');
    await until(() => lastOf('implement')?.replies === 3 && hasSaved(cli, made));
    expect(lastOf('implement').since).toContain('Pushing is never allowed');
    process.kill(agentsIn(lastOf('implement').lane)[0], 'SIGKILL');
    const killed = await approved;
    expect(killed.data.dossiers).toMatchObject([
      { gate: 'blocked', title: `${cli.name} exited with code 137 before it finished its implement job` },
    ]);

    stage = 'signed out';
    const refused = await project.decide(killed, 'retry');
    expect(refused).toMatchObject({ code: 3 });
    expect(refused.data.dossiers).toMatchObject([
      { gate: 'blocked', title: `${cli.name} is not signed in, or its login has expired` },
    ]);
    expect(refused.data.dossiers[0].output).toMatch(/401|Scripted refusal/);
    expect(lastOf('implement').earlier).toContain(SAVED);

    // A repair, which a 429 moves to the fallback.
    stage = 'signed in';
    const finished = await project.decide(refused, 'retry');
    expect(finished).toMatchObject({ code: 0, data: { status: 'done' } });
    const repair = lastOf('repair');
    expect(repair.prompt).toContain('one.txt is 42 bytes short');
    expect(repair.earlier).toContain(SAVED);
    expect(repair.earlier).toContain('All done, believe me.');
    expect(seen.processes[0]).not.toEqual([]);
    expect(seen.processes[1]).toEqual(seen.processes[0]);
    const report = await project.report(finished.data.id);
    expect(report).toMatchObject({
      tasks: [{ status: 'done', repairs: 1 }],
      denials: [{ task: 'one', command: DENIED, decision: 'deny' }],
      decisions: expect.arrayContaining([expect.objectContaining({ gate: 'routing', option: 'switch' })]),
    });

    for (const request of requests()) {
      expect(cli.model).toContain(request.model);
      expect(request.told).toContain('/workflow-state');
      if (request.file) continue;
      expect(request.told).toContain(readFileSync(join(request.outbox, '..', 'prompt.md'), 'utf8').trim());
    }
    for (const job of ['implement', 'repair'] as const) expect(lastOf(job).prompt).toContain(AWKWARD);
    expectUsage(cli, made, report.usage);

    // Nothing of the CLI's is left anywhere.
    expect(seen.statuses).toEqual(['?? draft.txt', '']);
    const changed = project.git(
      'log',
      '--format=',
      '--name-only',
      `main..${finished.data.branch}`,
      '--',
      ':!.espalier',
    );
    expect(changed.split(/\n+/).toSorted()).toEqual(['draft.txt', 'one.txt', 'repaired.txt']);
    expect(project.git('status', '--porcelain', '--ignored', '--', ':!.espalier')).toBe('');
    expect(filesIn(project.home)).toEqual(home);
    expect(agents()).toEqual([]);
  });
}

function expectUsage({ reports }: Cli, { requests }: AgentProject, usage: Report['usage']) {
  const sum = (kind: string) => requests().reduce((total, { tokens }) => total + (tokens?.[kind] ?? 0), 0);
  const tokens = { input: sum('input'), cached: sum('cached'), output: sum('output') };
  expect(usage.tokens).toEqual(reports.tokens ? tokens : null);
  expect(usage.cost_usd).toEqual(reports.cost ? expect.toSatisfy((cost) => cost > 0) : null);
  const contextLeft = usage.lanes.find(({ name }) => name === 'lead').context_left;
  expect(contextLeft).toEqual(reports.context ? expect.toSatisfy((left) => left > 0.9 && left <= 1) : null);
}

/** A CLI saves its conversation a moment after each reply. */
function hasSaved(cli: Cli, { project }: AgentProject) {
  const folders = globSync(join(project.data, 'projects/*/sandboxes/*/home', cli.conversations));
  return folders.some((folder) => Object.values(filesIn(folder)).some((content) => content.includes(SAVED)));
}

function filesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, readIfThere(path)]));
}

function readIfThere(path: string) {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}
