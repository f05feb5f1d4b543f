// What a request would do in a project as it is now. The window and the CLI both act on this.
import type { Choice, Reading } from '#shared/api/router';
import { AUTONOMY_LEVELS } from '#shared/config';
import { type Change, DEFAULT_SECONDS, describeOverride, type Override, type Scope } from '#shared/override';
import type { Mode, Route } from '#shared/request';
import { hasEnded, type RunSummary } from '#shared/run';
import { duration, headline } from '#shared/text';
import { covers } from '../runs/overrides/cover.ts';
import { isDoubtful, scopeOf, spanOf, wishOf } from './override-wish.ts';
import { PHRASES, type Phrases } from './phrases.ts';
import { escapeOf, pullOf, routeOf } from './route.ts';
import { sizeOf } from './size.ts';
import { Utterance } from './utterance.ts';

const RUN_ID: RegExp = /(?<![a-z0-9])r[0-9a-f]{8}(?![a-z0-9])/;
const MOST_CHOICES: number = 8;
const LONGEST_UTTERANCE: number = 300;

type Run = Pick<RunSummary, 'id' | 'kind' | 'title' | 'status'>;

export interface Situation {
  /** The newest first. */
  runs: Run[];
  overrides: Override[];
  /** The names of the project's own agents. */
  agents: string[];
  now: number;
}

interface Context extends Situation {
  request: string;
  said: Utterance;
  phrases: Phrases;
}

type Offer = Partial<Pick<Reading, 'mode' | 'obstacle' | 'question' | 'choices'>>;

export function readRequest(request: string, situation: Situation, mode?: Mode): Reading {
  const said = new Utterance(request);
  const routed = routeOf(request, situation.agents);
  const route: Route =
    mode === undefined || (mode === routed.mode && !routed.ask) ? routed : chosen(mode, routed, said);
  const offer = offerFor(route, { ...situation, request, said, phrases: PHRASES[said.language] });
  const blank = { obstacle: null, question: null, choices: [] };
  return { ...route, size: sizeOf(request), language: said.language, ...blank, ...offer };
}

function chosen(mode: Mode, routed: Route, said: Utterance): Route {
  const isDiscovery = mode === 'probe' || mode === 'sweep';
  if (isDiscovery) return { mode, stance: said.has('harvest') ? 'harvest' : routed.stance, ask: false };
  return { mode, stance: mode === 'normal' ? escapeOf(said) : undefined, ask: false };
}

function offerFor(route: Route, context: Context): Offer {
  const { phrases, said } = context;
  const plan = planChoice(phrases);
  switch (route.mode) {
    case 'normal':
      return { question: route.ask ? phrases.planAsIs : null, choices: [plan] };
    case 'lab':
    case 'status':
      return { choices: [{ id: route.mode, label: phrases[route.mode], deed: { type: route.mode } }] };
    case 'babysit': {
      const pull = pullOf(said);
      if (pull === null) return { obstacle: phrases.whichPull };
      return { choices: [{ id: 'babysit', label: phrases.babysit(pull), deed: { type: 'babysit', pull } }] };
    }
    case 'continue':
      return offerToResume(context);
    case 'override':
      return offerOverride(context);
    case 'probe':
    case 'sweep':
      return withoutDiscovery(route, phrases, plan);
  }
}

function planChoice(phrases: Phrases): Choice {
  return { id: 'plan', label: phrases.plan, deed: { type: 'plan' } };
}

/** No kind of run searches for problems yet. A plan changes code, so a harvest is not offered one. */
function withoutDiscovery({ mode, stance }: Route, phrases: Phrases, plan: Choice): Offer {
  const obstacle = phrases.noDiscovery(mode);
  if (stance === 'harvest') return { obstacle: `${obstacle} ${phrases.noHarvest}` };
  return { obstacle, question: phrases.planInstead, choices: [plan] };
}

function offerToResume(context: Context): Offer {
  const { runs, overrides, said, phrases } = context;
  const id = RUN_ID.exec(said.written)?.[0];
  const pauses = overrides.filter(({ change }) => change.kind === 'pause');
  if (id === undefined && pauses.length > 0) return { mode: 'override', ...offerToLift(pauses, phrases) };

  const own = runs.filter((run) => (id === undefined ? run.kind !== 'direct' : run.id === id));
  const unfinished = own.filter(({ status }) => !hasEnded(status));
  // A run that was stopped before later ones were started has been given up.
  const cutShort = own.slice(0, 1).filter(({ status }) => status === 'stopped' || status === 'failed');
  const choices = [...cutShort, ...unfinished]
    .slice(0, MOST_CHOICES)
    .map((run): Choice => ({ id: run.id, label: phrases.resume(name(run)), deed: { type: 'resume', run: run.id } }));
  if (choices.length === 0) return { obstacle: phrases.nothingToResume };
  return { question: choices.length > 1 ? phrases.whichRun : null, choices };
}

function offerToLift(overrides: Override[], phrases: Phrases): Offer {
  if (overrides.length === 0) return { obstacle: phrases.nothingToLift };
  const label = phrases.lift(overrides.map(describeOverride).join('; '));
  return { choices: [{ id: 'lift', label, deed: { type: 'lift', ids: overrides.map(({ id }) => id) } }] };
}

function offerOverride(context: Context): Offer {
  const { said, phrases, overrides } = context;
  const wish = wishOf(said, context.agents);
  if (!wish) return { obstacle: phrases.whichOverride };
  const id = RUN_ID.exec(said.written)?.[0];
  const scope = id === undefined ? scopeOf(said) : ({ type: 'run', run: id } as const);

  if (wish.type === 'lift') {
    const isNamed = typeof scope === 'object' && scope.type !== 'all';
    const lifted = overrides
      .filter(({ change }) => wish.kind === undefined || change.kind === wish.kind)
      .filter((each) => !isNamed || JSON.stringify(each.scope) === JSON.stringify(scope));
    return offerToLift(lifted, phrases);
  }
  if (wish.type === 'set') {
    const offer = offerScopes(context, wish.change, scope);
    if (wish.change.kind !== 'pause' || !isDoubtful(said)) return offer;
    return { question: phrases.whichToOverride, choices: [...(offer.choices ?? []), planChoice(phrases)] };
  }
  if (wish.kind === 'agent') return { obstacle: phrases.whichAgent };
  const levels = AUTONOMY_LEVELS.flatMap((level) => {
    const [likeliest] = offerScopes(context, { kind: 'autonomy', level }, scope).choices ?? [];
    return likeliest ? { ...likeliest, id: level } : [];
  });
  return levels.length > 0 ? { question: phrases.whichLevel, choices: levels } : { obstacle: phrases.noRun };
}

function offerScopes(context: Context, change: Change, scope: ReturnType<typeof scopeOf>): Offer {
  const { runs, phrases } = context;
  if (typeof scope === 'object') return { choices: [overrideChoice(context, change, scope)] };
  const choices = runs
    .filter((run) => !hasEnded(run.status) && covers({ change, scope: { type: 'all' } }, run))
    .slice(0, MOST_CHOICES)
    .map((run) => overrideChoice(context, change, { type: 'run', run: run.id }, run.title));
  if (scope === 'one-run' && choices.length <= 1) return choices[0] ? { choices } : { obstacle: phrases.noRun };
  return { question: phrases.whichToOverride, choices: [...choices, overrideChoice(context, change, { type: 'all' })] };
}

function overrideChoice({ request, said, now }: Context, change: Change, scope: Scope, title?: string): Choice {
  const seconds = spanOf(said, now) ?? DEFAULT_SECONDS[change.kind];
  const override = { change, scope, seconds, utterance: headline(request, LONGEST_UTTERANCE) };
  return {
    id: scope.type === 'run' ? scope.run : scope.type,
    label: `${describeOverride(override)}${title ? ` (${headline(title, 50)})` : ''}, for ${duration(seconds)}`,
    deed: { type: 'override', override },
  };
}

function name({ id, title, status }: Run): string {
  return `${id} (${headline(title, 50)}, ${status})`;
}
