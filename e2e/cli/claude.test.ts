import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { attach, silence, test, WORKER_ONLY } from './agent-fixture.ts';
import { task, until } from './fixture.ts';

test('with no sandbox, Claude Code plans a request, works in parallel, repairs in the same conversation and reviews', async ({
  withAgents,
}) => {
  const verify = 'test -f one.txt || { echo one.txt is $((6 * 7)) bytes short; exit 1; }';
  const plan = { title: 'Two files', tasks: [task('one', { verify }), task('two')] };
  const seen = { statuses: [] as string[], commands: [] as string[], repairedBy: [] as unknown[] };
  const meddled: boolean[] = [];
  const look = (lane: string) => meddled.push(existsSync(join(lane, 'meddling.txt')));
  const { project, turns, agents } = await withAgents({
    config: { sandbox: 'off' },
    // A repository's settings cannot turn off the hooks or the title.
    files: {
      '.claude/settings.json': '{ "disableAllHooks": true, "env": { "CLAUDE_CODE_DISABLE_TERMINAL_TITLE": "1" } }',
    },
    script: {
      plan: (turn) => [
        turn.write('meddling.txt'),
        () => (look(turn.lane), turn.result({ ...plan, tasks: [task('one', { after: ['ghost'] })] })),
      ],
      invalid: (turn) => [() => (look(turn.lane), turn.result(plan))],
      implement: (turn) => [
        async () => {
          await until(() => turns().filter(({ job }) => job === 'implement').length === 2);
          seen.statuses.push(project.git('-C', turn.lane, 'status', '--porcelain', '--ignored'));
          seen.commands.push(...agents().map(({ command }) => command));
          if (turn.task === 'two') return turn.write('two.txt');
          seen.repairedBy.push(agentIn(turn.lane));
          return { text: 'All done, believe me.' };
        },
      ],
      repair: (turn) => [
        () => {
          seen.repairedBy.push(agentIn(turn.lane));
          return turn.write('one.txt');
        },
      ],
    },
  });
  const agentIn = (lane: string) => agents().find(({ cwd }) => cwd === lane)?.pid;
  const settings = join(project.home, '.claude', 'settings.json');
  mkdirSync(dirname(settings));
  writeFileSync(settings, '{"cleanupPeriodDays":45}');

  const planned = await project.cli('run', 'Write two files');
  expect(planned).toMatchObject({ code: 3, data: { title: 'Two files', dossiers: [{ gate: 'G1' }] } });
  const finished = await project.decide(planned, 'approve');

  expect(finished).toMatchObject({ code: 0, data: { status: 'done' } });
  expect(turns().map(({ job }) => job)).toEqual([
    'plan',
    'invalid',
    'reviewPlan',
    'implement',
    'implement',
    'repair',
    'review',
    'review',
  ]);
  expect(turns()[1].prompt).toMatch(/## What is wrong[^#]*one[^#]*ghost/);
  // A read-only role's edits are discarded.
  expect(meddled).toEqual([true, false]);
  const repair = turns()[5];
  expect(repair.earlier).toContain('All done, believe me.');
  expect(repair.prompt).toContain('one.txt is 42 bytes short');
  expect(repair.prompt).toMatch(/^Carry out these instructions:\s+<pasted_content/m);
  expect(seen.repairedBy).toEqual([expect.any(Number), seen.repairedBy[0]]);
  expect((await project.report(finished.data.id)).tasks).toMatchObject([{ repairs: 1 }, { repairs: 0 }]);
  expect(project.git('diff', '--name-only', 'main', finished.data.branch)).toBe('one.txt\ntwo.txt');

  expect(seen.statuses).toEqual(['', '']);
  expect(readFileSync(settings, 'utf8')).toBe('{"cleanupPeriodDays":45}');
  expect(seen.commands.join('\n')).toContain('--permission-mode acceptEdits');
  expect(seen.commands.join('\n')).not.toMatch(/dangerous|bypass|allowed-?tools|"allow"/i);
  expect(agents()).toEqual([]);
});

test('the conversation is resumed after a kill and after a stop, and started afresh when Claude Code no longer has it', async ({
  withAgents,
}) => {
  const { project, turns, requests, agents } = await withAgents({
    config: WORKER_ONLY,
    script: {
      implement: (turn) => {
        if (turns().length === 4) return [turn.write('one.txt')];
        if (turn.earlier.includes('Second thoughts')) return [{ status: 401 }];
        if (turn.earlier.includes('First thoughts')) return [turn.write('b.txt', 'Second thoughts'), silence];
        return [turn.write('a.txt', 'First thoughts'), silence];
      },
    },
  });
  // Claude Code writes its transcript a moment after each reply.
  const saved = (text: string) =>
    until(() => transcripts(project.data).includes(text) && requests().at(-1)?.replies === 1);

  const approved = project.approve([task('one', { scope: ['*.txt'] })]);
  await saved('First thoughts');
  await attach(project, (await project.cli('status')).data.runs[0].id, 'one').sees('Wrote 1 line to a.txt');
  process.kill(agents()[0].pid, 'SIGKILL');
  const blocked = await approved;
  expect(blocked.data.dossiers).toMatchObject([
    { title: 'claude exited with code 137 before it finished its implement job' },
  ]);
  expect(blocked.data.dossiers[0].output).toContain('Wrote 1 line to a.txt');

  const retried = project.decide(blocked, 'retry');
  await saved('Second thoughts');
  await project.cli('stop', blocked.data.id);
  await retried;
  expect(agents()).toEqual([]);

  const refused = await project.cli('resume', blocked.data.id);
  expect(refused.data.dossiers).toMatchObject([{ gate: 'blocked', output: expect.stringContaining('401') }]);
  await project.cli('stop', blocked.data.id);
  const kept = transcriptFiles(project.data);
  expect(kept).toHaveLength(1);
  rmSync(kept[0]);

  const finished = await project.decide(await project.cli('resume', blocked.data.id), 'retry');
  expect(finished.code).toBe(0);
  expect(turns().map(({ earlier }) => earlier.includes('First thoughts'))).toEqual([false, true, true, false]);
  expect(project.git('diff', '--name-only', 'main', finished.data.branch)).toBe('a.txt\nb.txt\none.txt');
});

test('a prompt too long for a command line arrives whole, and a turn is not over while the user’s own hook keeps it going', async ({
  withAgents,
}) => {
  const lines = Array.from({ length: 1500 }, (_, index) => `Requirement ${index} is ${'very '.repeat(16)}important.`);
  const command = 'test -f one.txt || { sleep 1; echo Write the file first >&2; exit 2; }';
  const { project, turns, requests } = await withAgents({
    config: WORKER_ONLY,
    files: {
      '.claude/settings.json': JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } }),
    },
    script: {
      implement: (turn) => {
        return [1, 401, 801, 1201].map((offset) => ({
          tool: 'Read',
          input: { file_path: turn.file, offset, limit: 400 },
        }));
      },
      typed: () => [turns()[0].write('one.txt')],
    },
  });
  const goal = lines.join('\n');
  expect(goal.length).toBeGreaterThan(128 * 1024);

  const finished = await project.approve([task('one', { goal })]);

  expect(finished.code).toBe(0);
  expect(turns()[1].prompt).toContain('Write the file first');
  expect((await project.report(finished.data.id)).tasks).toMatchObject([{ status: 'done', repairs: 0 }]);
  const { since } = requests().findLast(({ job }) => job === 'implement');
  expect(lines.filter((line) => !since.includes(line))).toEqual([]);
});

function transcriptFiles(data: string) {
  return globSync(join(data, 'projects/*/sandboxes/*/home/.claude/projects/*/*.jsonl'));
}

function transcripts(data: string) {
  return transcriptFiles(data)
    .map((file) => readFileSync(file, 'utf8'))
    .join('');
}
