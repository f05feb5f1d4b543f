import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callsOf, expectNoLaneOrProcess } from './fixture.ts';
import { createLabProject, labFile, metric, unitsOf } from './lab-fixture.ts';

test('only the lane that is truly faster leads, and each other has its outcome and a reason', async () => {
  const project = await createLabProject(
    `{
      faster(turn, { cost, report }) {
        cost(turn, 60);
        turn.write(turn.env.ESPALIER_OUTBOX + '/logs/profile.txt', turn.read('.env'));
        turn.sh('ln -s /etc/passwd "$ESPALIER_OUTBOX/link"');
        const findings = [{ type: 'discovery', summary: 'a | b\\n| ' + turn.read('.env') }];
        report(turn, { findings, artifacts: ['logs/profile.txt', 'link', '../prompt.md'] }, '.');
      },
      unchanged(turn, { report }) {
        turn.write('note.txt');
        report(turn, { findings: [{ type: 'null_result', summary: 'I measured 1' }] });
      },
      failing: (turn, { cost, report }) => [cost(turn, 1), turn.write('broken.txt'), report(turn)],
      cheating: (turn, { report }) => [turn.write('bench.sh', 'echo 1'), report(turn)],
      silent: (turn, { cost }) => cost(turn, 1),
      invalid: (turn, { cost, report }) => [cost(turn, 1), report(turn, { status: 'great', hypothesis_id: 'faster' })],
      wordy: (turn, { cost, report }) => [cost(turn, 'very fast'), report(turn)],
      stuck: (turn) => turn.hold(),
      crashing(turn, { cost, report }) {
        cost(turn, 1);
        report(turn);
        throw new Error('out of tokens');
      },
    }`,
    { config: { copy: ['.env'] } },
  );
  project.write('.env', 'API_KEY=not-for-the-report\n');
  const ids = ['faster', 'unchanged', 'failing', 'cheating', 'silent', 'stuck', 'invalid', 'wordy', 'crashing'];
  const lab = await project.cli('lab', labFile(project, ids, { metric, protect: ['bench.sh'] }));
  expect(lab).toMatchObject({ code: 0, command: 'lab', data: { kind: 'lab', status: 'done', dossiers: [] } });

  const report = await project.report(lab.data.id);
  expect(report.leader).toBe('faster');
  const unranked = (outcome: string, reason: string) => ({
    outcome,
    rank: null,
    reason: expect.stringContaining(reason),
  });
  expect(unitsOf(report)).toMatchObject({
    faster: {
      outcome: 'reported',
      rank: 1,
      measurement: { median: 60 },
      against_base: { verdict: 'better', ratio: -0.4 },
    },
    unchanged: {
      outcome: 'reported',
      rank: 2,
      measurement: { median: 100 },
      against_base: { verdict: 'within_noise' },
    },
    failing: unranked('reported', 'The check test exited with code 1'),
    cheating: unranked('reported', 'protected files: bench.sh'),
    silent: unranked('missing_report', 'There is no findings.json'),
    stuck: unranked('timeout', 'first was still at work after 1.0 s, and was ended'),
    invalid: unranked('invalid_report', '`status` in findings.json'),
    wordy: unranked('reported', 'printed no number: its last line was "very fast"'),
    crashing: unranked('crashed', 'out of tokens'),
  });
  const bounced = callsOf(project, 'hypothesis').filter(({ task }) => task === 'silent');
  expect(bounced.map(({ prompt }) => prompt.includes('There is no findings.md'))).toEqual([false, true, true]);

  // The findings were at the lane's root, and are not in its commit.
  expect(project.git('diff', '--name-only', lab.data.base, report.tip)).toBe('cost.txt');
  const beside = (path: string) => readFileSync(join(project.folder, 'report', path), 'utf8');
  const { artifacts, findings_json: findings } = unitsOf(report).faster;
  expect(artifacts.map(({ path }) => path && beside(path))).toEqual(['API_KEY=[secret]\n', null, null]);
  expect(JSON.parse(beside(findings ?? ''))).toMatchObject({
    schema_version: 1,
    hypothesis_id: 'faster',
    agent_id: 'first',
  });
  expect(JSON.stringify(report) + beside(findings ?? '')).not.toContain('not-for-the-report');
  expect(report.markdown.split('\n')[2]).toContain('faster leads: 60 against 100 on the base (−40%)');
  expect(report.markdown).toMatch(/## Comparison[^]+## Discoveries[^]+## Null results[^]+## Failures[^]+never merge/);

  expect(project.git('branch', '--format=%(refname:short)')).toBe('main');
  await expectNoLaneOrProcess(project);
});

test('what one lane’s code leaves behind reaches neither the base nor another lane', async () => {
  const places = 'planted /tmp/planted ~/planted ~/.cache/planted';
  const project = await createLabProject(
    `{
      planting: (turn, { report }) => [turn.write('code.sh', 'touch ${places}; unset PLACES'), report(turn)],
      rival: (turn, { report }) => [turn.write('note.txt'), report(turn)],
    }`,
    {
      config: { checks: {} },
      files: {
        'code.sh': '',
        'bench.sh': `PLACES=$(echo ${places}); . ./code.sh; ls $PLACES 2>&1 | grep -c '^[^ ]*planted$'; true`,
      },
    },
  );
  const report = await project.report((await project.cli('lab', labFile(project, ['planting', 'rival']))).data.id);
  expect(report.baseline.measurement.samples).toEqual([0, 0, 0, 0, 0, 0]);
  expect(unitsOf(report).rival.measurement?.samples).toEqual([0, 0, 0, 0, 0, 0]);
  expect(unitsOf(report).planting.measurement?.median).toBe(1);
  expect(report.leader).toBeNull();
});

test('with no metric, lanes with failing tests or no findings cannot win, and the rest is judgement', async () => {
  const project = await createLabProject(`{
    sound: (turn, { report }) => [turn.write('fix.txt'), report(turn)],
    failing: (turn, { report }) => [turn.write('broken.txt'), report(turn)],
    silent: (turn) => turn.write('fix.txt'),
  }`);
  const { data } = await project.cli('lab', labFile(project, ['failing', 'silent', 'sound'], {}));
  const report = await project.report(data.id);
  expect(report).toMatchObject({
    comparison: 'judgement',
    leader: 'sound',
    conclusion: expect.stringContaining('judgement'),
  });
  expect(report.units.map(({ rank }: { rank: number }) => rank)).toEqual([null, null, 1]);
  expect(report.markdown).toMatch(
    /\| 1 \| sound \(leads\) .+\n\| +\| failing .+ ✗ test .+\n\| +\| silent \| missing\\_report/,
  );
  expect(callsOf(project, 'review').map(({ task }) => task)).toEqual(['sound']);
});

test('a question alone: the lead’s hypotheses and metric wait at G1, and a base with no number blocks', async () => {
  const proposal = {
    hypotheses: [{ id: 'one', text: 'It is the cost' }],
    metric: { command: 'echo soon', goal: 'min' },
  };
  const project = await createLabProject(`{ one: (turn, { cost, report }) => [cost(turn, 5), report(turn)] }`, {
    others: `propose: (turn) => turn.result(${JSON.stringify(proposal)})`,
  });
  const proposed = await project.cli('lab', '--question', 'Why is it slow?');
  expect(proposed).toMatchObject({ code: 3, data: { dossiers: [{ gate: 'G1', output: 'one: It is the cost' }] } });
  expect(proposed.data.dossiers[0].risks).toContain('The lead chose the metric, which Espalier will run: echo soon');
  expect(callsOf(project, 'hypothesis')).toEqual([]);

  const blocked = await project.decide(proposed, 'approve');
  expect(blocked).toMatchObject({ code: 3, data: { dossiers: [{ gate: 'blocked', output: 'soon' }] } });
  const done = await project.decide(blocked, 'command', metric.command);
  expect(done).toMatchObject({ code: 0, data: { headline: 'one leads, −95%' } });
});

test('a lab that cannot be used is refused before anything starts', async () => {
  const project = await createLabProject('{}');
  const refusal = async (ids: string[], rest: Record<string, unknown>) => {
    const { code, error } = await project.cli('lab', labFile(project, ids, rest));
    return `${code} ${error.message}`;
  };
  expect(await refusal(['a'], { metric: { ...metric, runs: 3 } })).toMatch(/^1 [^]+`metric.runs` must be at least 6/);
  expect(await refusal(['a', 'A'], {})).toMatch(/^1 Hypothesis "A" is there twice/);
  expect(await refusal(['a'], { agents: ['nobody'] })).toMatch(/^1 There is no agent named "nobody"/);
  expect((await project.cli('status')).data.runs).toEqual([]);
});
