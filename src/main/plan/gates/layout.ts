// The layout gate: the web surfaces that the work completes, inspected in a browser.
import { type Dossier, STOP } from '#shared/dossier';
import { count, someOf } from '#shared/text';
import type { CheckResult } from '../../runs/actions.ts';
import { type CheckSite, GATE_LANE, type Ran, runEveryCheck, runOne } from '../../runs/checks.ts';
import type { Flow } from '../../runs/flow.ts';
import type { PageToInspect, Violation } from '../../runs/gates/types.ts';
import { ask, perform, type WayOut } from '../../runs/perform.ts';
import { digest } from '../../support/paths.ts';
import type { PlannedRun } from '../context.ts';
import type { Objection } from '../review.ts';
import { checkFailure } from '../work.ts';
import { type GateSite, noteCaveat } from './caveats.ts';
import type { DueSurface } from './pages.ts';
import { designProfile } from './profiles.ts';
import { describeViolation, newViolations } from './violations.ts';
import { recordSkip, unlessWaived, WAIVE } from './waive.ts';

const NAME = 'layout';
const MAX_LISTED = 40;
const HAS_PARAMETER = /\/[:[{<*]/;
const BUILDS = /build|compile|bundle|generate/i;

export function layoutCheckName({ surface }: DueSurface): string {
  return `${NAME} ${surface.id}`;
}

/** The gate lane must be at `commit`, with its checks run. It may be left at the base. */
export function passLayout(flow: Flow, run: PlannedRun, site: GateSite, due: DueSurface[]): Objection | null {
  if (due.length === 0) return null;
  const { gate, commit } = site;
  const place = { site, name: NAME };
  const pages = pagesOf(run, due);
  if (pages.length === 0) {
    recordSkip(flow, place, 'Every route has a parameter. Name one with a real value, such as /invoices/1');
    return null;
  }

  return unlessWaived(flow, place, due[0]?.tasks[0]?.id ?? '', (wayOut) => {
    const now = inspect(flow, run, { lane: GATE_LANE.name, gate, commit, wayOut }, pages);
    const before = now.violations?.length === 0 ? null : inspectBefore(flow, run, site, pages, wayOut);
    if (now.violations) return judge(flow, site, { due, pages, now, before }, wayOut);

    const command = run.run.settings.try ?? '';
    noteCaveat(site, NAME, now);
    if (now.outcome !== 'failed') return null;
    const wasDown = !before?.violations;
    wayOut.onBlocked('The app does not start');
    if (wasDown && ask(flow, notStartingDossier(command, now)).option === WAIVE.id) return wayOut.take();
    return { failure: checkFailure('gate', command, now), tasks: idsOf(due) };
  });
}

function pagesOf({ run }: PlannedRun, due: DueSurface[]): PageToInspect[] {
  const pages = due.flatMap(({ surface: { routes = [] }, tasks }) => {
    const naming = tasks.filter((task) => task.design_profile);
    const profiles = (naming.length > 0 ? naming : tasks.slice(0, 1)).map((task) => designProfile(task, run.settings));
    return routes
      .filter((route) => !HAS_PARAMETER.test(route))
      .flatMap((route) => profiles.map((profile) => ({ route, profile })));
  });
  return [...new Map(pages.map((page) => [JSON.stringify(page), page])).values()];
}

function inspect(flow: Flow, run: PlannedRun, site: CheckSite, pages: PageToInspect[]): CheckResult {
  const check = { name: NAME, run: run.run.settings.try ?? '' };
  for (;;) {
    const { result } = runOne(flow, site, check, { probe: { kind: 'layout', pages } });
    // A stop releases the lane, and with it what the checks built.
    if (!result.laneWasRebuilt || build(flow, run, site).length === 0) return result;
  }
}

function build(flow: Flow, { run }: PlannedRun, site: CheckSite): Ran[] {
  const builds = run.settings.checks.filter((check) => BUILDS.test(`${check.name} ${check.run}`));
  return runEveryCheck(flow, { ...site, isFollowed: true }, builds);
}

/** Only when something was found, and once for all the repairs of a gate. */
function inspectBefore(
  flow: Flow,
  run: PlannedRun,
  { gate }: GateSite,
  pages: PageToInspect[],
  wayOut: WayOut,
): CheckResult {
  // Not the tip, which may hold faults of earlier Waves that no gate has looked at yet.
  const from = run.run.base;
  const own = flow.within(`layout-before-${digest(from + JSON.stringify(pages))}`);
  return (
    own.recall<CheckResult>('pages') ??
    own.remember('pages', (inner) => {
      const site = { lane: GATE_LANE.name, gate: `${gate}, before the work`, commit: from, wayOut };
      perform(inner, 'lane', { ...GATE_LANE, at: from });
      build(inner, run, site);
      return inspect(inner, run, site, pages);
    })
  );
}

interface Inspected {
  due: DueSurface[];
  pages: PageToInspect[];
  now: CheckResult;
  before: CheckResult | null;
}

function judge(flow: Flow, site: GateSite, { due, pages, now, before }: Inspected, wayOut: WayOut): Objection | null {
  const { gate, commit } = site;
  const { violations = [], screenshots = [], terminal } = now;
  const caused = newViolations(violations, before?.violations ?? []);
  // Nothing is known of a page that does not load, so it is not tolerated for having been so before.
  const fresh = caused.length > 0 ? caused : violations.filter(({ rule }) => rule === 'load');
  const old = violations.length - fresh.length;
  const found = `${count(fresh.length, 'violation')}: ${someOf(fresh.map(describeViolation), 2)}`;
  const routes = someOf([...new Set(pages.map(({ route }) => route))]);
  const unvisited = due.flatMap(({ surface }) => surface.routes?.filter((route) => HAS_PARAMETER.test(route)) ?? []);
  const detail = [
    fresh.length > 0 ? found : `Inspected ${routes}`,
    old > 0 &&
      `${count(old, 'violation')} from before the work${fresh.length > 0 ? '' : `: ${someOf(violations.map(describeViolation), 1)}`}`,
    unvisited.length > 0 && `Not visited, for its parameter: ${someOf(unvisited)}`,
    now.detail,
  ];
  const earlier = before?.screenshots?.map((each) => ({ ...each, title: `${each.title}, before the work` })) ?? [];
  const finding = perform(flow, 'finding', {
    maySoften: true,
    gate,
    name: NAME,
    commit,
    terminal,
    passed: fresh.length === 0,
    remark: fresh.length > 0 ? undefined : (now.remark ?? (old > 0 ? 'tolerated' : undefined)),
    detail: detail.filter(Boolean).join('. '),
    screenshots: [...screenshots, ...earlier],
  });
  noteCaveat(site, NAME, finding);
  if (fresh.length === 0 || finding.remark === 'warned') return null;

  const atFault = due.filter(({ surface }) => fresh.some(({ route }) => surface.routes?.includes(route)));
  const summary = `The layout gate found ${found}`;
  const output = [listViolations(fresh), now.output && `The app’s output:\n${now.output}`].filter(Boolean).join('\n\n');
  if (caused.length === 0) {
    wayOut.onBlocked(found);
    if (ask(flow, notLoadingDossier(output)).option === WAIVE.id) return wayOut.take();
  }
  const signature = digest(JSON.stringify(fresh.map(({ route, rule, element }) => [route, rule, element])));
  return { failure: { source: 'gate', summary, output, terminal, signature }, tasks: idsOf(atFault) };
}

function listViolations(violations: Violation[]): string {
  const hidden = violations.length - MAX_LISTED;
  return [
    ...violations.slice(0, MAX_LISTED).map(describeViolation),
    ...(hidden > 0 ? [`And ${hidden} more.`] : []),
  ].join('\n');
}

function idsOf(due: DueSurface[]): string[] {
  return due.flatMap(({ tasks }) => tasks.map(({ id }) => id));
}

function notStartingDossier(command: string, { detail, output, terminal }: CheckResult): Dossier {
  return unknownCauseDossier({
    title: 'The app does not start, with the work or without it',
    unblock: `\`${command}\` must listen on $PORT, inside the sandbox. If the work was to make it do so, send it back.`,
    verified: [{ text: `\`${command}\` ${detail}`, passed: false, terminal }],
    output,
  });
}

function notLoadingDossier(output: string): Dossier {
  return unknownCauseDossier({
    title: 'A page does not load, with the work or without it',
    unblock:
      'The browser is not signed in, and reaches only the lane’s ports. If the work was to make the page load, send it back.',
    verified: [],
    output,
  });
}

function unknownCauseDossier(
  facts: Pick<Dossier & { form: 'blocked' }, 'title' | 'unblock' | 'verified' | 'output'>,
): Dossier {
  return {
    ...facts,
    form: 'blocked',
    gate: 'blocked',
    reason: 'missing_capability',
    why: 'The fault may not be the worker’s, so no repair has been spent.',
    options: [{ id: 'repair', label: 'Send it to the worker', effect: 'It counts as a repair.' }, WAIVE, STOP],
  };
}
