// A request's text to a mode. The first rule that holds decides; `docs/requests.md` lists them.
import type { Route, Stance } from '#shared/request';
import { scopeOf, wishOf } from './override-wish.ts';
import { Utterance } from './utterance.ts';

/** Anything longer describes work. It does not steer Espalier. */
const LONGEST_COMMAND: number = 240;
const PULL_URL: RegExp = /https?:\/\/[\w.:-]{1,100}\/[\w.-]{1,100}\/[\w.-]{1,100}\/pull\/\d{1,9}/;
const PULL_NUMBER: RegExp =
  /(?:(?<![a-z])pr|pull.request|プルリク(?:エスト)?|请求|#)[ #-]{0,2}(\d{1,9})|(\d{1,9}) ?(?:号|番)/;

export function routeOf(request: string, agents: readonly string[] = []): Route {
  const said = new Utterance(request);
  return (said.text.length <= LONGEST_COMMAND ? asCommand(said, agents) : null) ?? asWork(said);
}

/** The pull request that it names, as a URL or a number. */
export function pullOf({ written }: Utterance): string | null {
  const [, before, after] = PULL_NUMBER.exec(written) ?? [];
  return PULL_URL.exec(written)?.[0] ?? before ?? after ?? null;
}

export function escapeOf(said: Utterance): Stance | undefined {
  return (['inline', 'direct'] as const).find((stance) => said.has(stance));
}

function asCommand(said: Utterance, agents: readonly string[]): Route | null {
  if (asksForState(said)) return { mode: 'status', ask: false };
  const wish = wishOf(said, agents);
  if (wish) {
    const isPause = wish.type === 'set' && wish.change.kind === 'pause';
    return { mode: 'override', ask: isPause && scopeOf(said) === 'unclear' };
  }
  if (asksToBabysit(said)) return { mode: 'babysit', ask: false };
  return asksToResume(said) ? { mode: 'continue', ask: false } : null;
}

function isQuestion(said: Utterance): boolean {
  return said.has('question') && !said.has('politeness');
}

function asksForState(said: Utterance): boolean {
  if (said.has('product')) return false;
  if (said.says('status') && !said.says('perspective')) return true;
  if (!isQuestion(said) || said.has('lab') || said.has('sweep', said.without(['ours'], said.text))) return false;
  if (said.has('perspective') || said.has('symptom') || said.says('resumeWork')) return false;
  if (said.has('ours') || said.has('pull')) return !said.says('build') || said.has('state');
  return said.has('state') && !said.says('build') && said.countOtherWords(said.text, ['state', 'question']) <= 3;
}

function asksToBabysit(said: Utterance): boolean {
  if (said.says('product')) return false;
  if (said.clauses.some((clause) => /^baby-?sit/.test(clause))) return true;
  if (said.has('pull')) return said.says('babysit') && (pullOf(said) !== null || !said.says('build'));
  // A bare number may as well be an issue's.
  return pullOf(said) !== null && said.says('babysit') && !said.says('build') && !/issue|ticket/.test(said.text);
}

function asksToResume(said: Utterance): boolean {
  return said.clauses.some((clause) => {
    const isAlone = said.clauses.every((other) => other === clause || !said.has('build', other));
    if (said.has('resumeWork', clause))
      return isAlone && !(said.has('build', clause) && said.has('product', clause) && !said.has('earlier', clause));
    return isAlone && said.has('resume', clause) && !said.has('build', clause) && said.isAboutUs(clause, ['resume']);
  });
}

function asWork(said: Utterance): Route {
  const builds = said.says('build');
  const isFeature = builds && said.has('build', said.clauses[0]) && said.says('product');
  if (said.says('lab') && !isFeature && said.text.length <= LONGEST_COMMAND * 2) return { mode: 'lab', ask: false };

  const stance = escapeOf(said);
  // "Look, write up what you find, and touch no code" has a verb of making, and asks for no change.
  const onlyReports = said.has('harvest') && said.says('diagnosis') && !said.says('product');
  const discovery = builds && !patrolsOnly(said) && !onlyReports ? null : asDiscovery(said);
  if (discovery) return discovery;
  const isOnlyTopic = said.says('perspective') && said.countOtherWords(said.text, ['perspective']) === 0;
  return { mode: 'normal', ...(stance && { stance }), ask: isOnlyTopic && !builds };
}

/** "Use the app as a user would" opens with a verb that otherwise asks for a change. */
function patrolsOnly(said: Utterance): boolean {
  return said.clauses.every(
    (clause) => !said.has('build', clause) || (clause.startsWith('use ') && said.has('patrol', clause)),
  );
}

function asDiscovery(said: Utterance): Route | null {
  const isHarvest = said.has('harvest');
  const isPatrol =
    said.says('patrol') && (said.says('diagnosis') || said.clauses.some((clause) => opensWithPatrol(said, clause)));
  const hasCriterion =
    said.says('criterion') && !said.says('breadth') && said.countOtherWords(said.text, ['diagnosis', 'criterion']) >= 3;
  const hasPerspective = said.says('perspective') || said.says('symptom') || hasCriterion;
  const examines = said.says('diagnosis') || isHarvest || isPatrol || (isQuestion(said) && hasPerspective);
  const stance: Pick<Route, 'stance'> = isHarvest ? { stance: 'harvest' } : isPatrol ? { stance: 'patrol' } : {};

  const isSweep = said.says('sweep') && !said.says('product');
  if (!examines && !isSweep) return null;
  if (hasPerspective) return { mode: 'probe', ...stance, ask: false };
  if (isSweep || said.says('breadth')) return { mode: 'sweep', ...stance, ask: false };
  return { mode: 'probe', ...stance, ask: !isPatrol };
}

/** With no diagnosis, "it crashes in the running app" is a bug report. */
function opensWithPatrol(said: Utterance, clause: string): boolean {
  return said.has('patrol', clause) && said.countOtherWords(clause, ['patrol', 'product', 'breadth']) <= 2;
}
