import { expect, onTestFinished, test, vi } from 'vitest';
import { withGitHub } from '../../../e2e/support/forge/in-process.ts';
import { LinearServer } from '../../../e2e/support/forge/linear.ts';
import { History } from '../../../e2e/support/history.ts';
import { until } from '../../../e2e/support/project.ts';
import { DossierDesk } from '../runs/dossier-desk.ts';
import { Flight } from '../runs/flight.ts';
import { listDecisions } from '../store/decisions.ts';
import { listOpenDossiers } from '../store/dossiers.ts';
import { insertClaims } from '../store/forge.ts';
import { openStore } from '../store/open.ts';
import { PLAN_EFFECTS } from './actions.ts';

const ACTION = { key: 'gate', type: 'awaitIssueApproval', request: { label: 'Ready', rejected: ['no'] } };

function gateOn(project: object, ids: string[]) {
  const store = openStore(':memory:');
  new History(store, 0).run('r1');
  insertClaims(
    store,
    'r1',
    ids.map((id) => ({ id, url: id })),
  );
  const desk = new DossierDesk(store);
  const steps = new Map();
  const run = { id: 'r1', settings: { pulls: { poll: 0.01 } } };
  const context = {
    project: { ...project, store },
    desk,
    run,
    steps,
    effects: PLAN_EFFECTS,
    onChange() {},
    onNote() {},
  };
  const start = () => {
    const flight = new Flight(context, ACTION);
    onTestFinished(() => flight.abort());
    return flight;
  };
  const shows = async (title: string) => {
    await until(() => listOpenDossiers(store).some(({ body }) => body.title.includes(title)), title);
    expect(listOpenDossiers(store)).toHaveLength(1);
    return listOpenDossiers(store)[0];
  };
  return { store, desk, start, shows, outcome: () => steps.get('gate').outcome };
}

test('waits for every issue, on both trackers, through an outage, a rejection and a restart', async () => {
  const { server: github, project } = await withGitHub();
  const linear = await new LinearServer().listen();
  onTestFinished(() => linear.close());
  for (const [name, value] of Object.entries(linear.env)) vi.stubEnv(name, value);
  const issue = github.addIssue({ title: 'One' });
  const labels: string[] = [];
  const { store, start, shows, outcome } = gateOn(project, ['acme/shop#1', linear.addIssue({ title: 'Two', labels })]);

  let flight = start();
  await shows('"Ready" on acme/shop#1, ENG-1');
  issue.labels.push('ready');
  const waiting = await shows('"Ready" on ENG-1');

  github.fail(502);
  const asked = linear.requests.length;
  await until(() => linear.requests.length > asked + 2);
  expect([flight.state, (await shows('ENG-1')).id]).toEqual(['asking', waiting.id]);

  flight.abort();
  await flight.landed;
  flight = start();
  await until(() => flight.state === 'asking');
  expect((await shows('ENG-1')).id).toBe(waiting.id);

  labels.push('READY', 'no');
  expect((await shows('turned down ENG-1')).body).toMatchObject({ recommended: 'stop' });
  expect(outcome()).toBeNull();

  labels.pop();
  await flight.landed;
  expect([outcome().ok, listOpenDossiers(store)]).toEqual([true, []]);
  expect(listDecisions(store, 'r1')).toMatchObject([{ gate: 'G1.5', option: 'approve', by: 'engine' }]);
});

test('an issue that cannot be read never passes by itself, and a run without issues never waits', async () => {
  const { project } = await withGitHub();
  const { store, desk, start, shows, outcome } = gateOn(project, ['acme/shop#404']);
  const flight = start();
  desk.answer((await shows('could not be read')).id, { option: 'proceed', note: 'Agreed by phone' }, 'A user');
  await flight.landed;
  expect(outcome().ok).toBe(true);
  expect(listDecisions(store, 'r1')).toMatchObject([{ option: 'proceed', by: 'user' }]);

  const plain = gateOn(project, []);
  await plain.start().landed;
  expect([plain.outcome().ok, listDecisions(plain.store, 'r1')]).toEqual([true, []]);
});
