// What a request wants overridden, as far as its words say.
import { type Assignment, AUTONOMY_LEVELS, ROLES } from '#shared/config';
import { type Change, type OverrideKind, SCOPE_MODES, type Scope } from '#shared/override';
import type { Utterance } from './utterance.ts';
import { AGENT_NAMES, AGENT_OF_MODEL, NUMBERS, OVERRIDE_WORDS, UNITS } from './vocabulary/overrides.ts';

type Sign = Parameters<typeof OVERRIDE_WORDS.has>[0];

export type Wish =
  | { type: 'set'; change: Change }
  /** With no kind, every override. */
  | { type: 'lift'; kind?: OverrideKind }
  /** It leaves out the level or the agent. */
  | { type: 'incomplete'; kind: 'autonomy' | 'agent' };

const MORNING_HOUR: number = 9;
const SPAN: RegExp = new RegExp(
  `(?<![a-z0-9.])(\\d{1,6}(?:\\.\\d{1,2})?|(?:${Object.keys(NUMBERS).join('|')})(?![a-z]))[ 个]?` +
    `(?:${UNITS.map(([terms]) => `(${terms})`).join('|')})(?![a-z])`,
);

function has({ language }: Utterance, sign: Sign, text: string): boolean {
  return OVERRIDE_WORDS.has(sign, language, text);
}

/** `agents` are the project's own, besides the CLIs that Espalier knows. */
export function wishOf(said: Utterance, agents: readonly string[] = []): Wish | null {
  const wishes = said.clauses
    .filter((clause) => !said.has('product', clause) && !has(said, 'makes', clause))
    .map((clause) => liftIn(said, clause) ?? settingIn(said, clause, agents) ?? pauseIn(said, clause));
  const isNegatedPause = said.has('nothingNew') && !said.has('product') && !said.says('build');
  return wishes.find((wish) => wish !== null) ?? (isNegatedPause ? { type: 'set', change: { kind: 'pause' } } : null);
}

function liftIn(said: Utterance, clause: string): Wish | null {
  if (has(said, 'gates', clause) && has(said, 'harden', clause)) return { type: 'lift', kind: 'soft-gates' };
  if (!has(said, 'lift', clause)) return null;
  if (has(said, 'aPause', clause)) return { type: 'lift', kind: 'pause' };
  if (!has(said, 'anOverride', clause)) return null;
  if (has(said, 'gates', clause)) return { type: 'lift', kind: 'soft-gates' };
  if (has(said, 'autonomy', clause)) return { type: 'lift', kind: 'autonomy' };
  if (ROLES.some((role) => has(said, role, clause))) return { type: 'lift', kind: 'agent' };
  const rest = OVERRIDE_WORDS.without('lift', said.language, clause);
  return said.countOtherWords(OVERRIDE_WORDS.without('anOverride', said.language, rest), ['ours']) === 0
    ? { type: 'lift' }
    : null;
}

function settingIn(said: Utterance, clause: string, agents: readonly string[]): Wish | null {
  if (has(said, 'gates', clause) && has(said, 'soften', clause)) return { type: 'set', change: { kind: 'soft-gates' } };
  if (has(said, 'autonomy', clause) || has(said, 'goes', clause)) {
    const level = lastOf(said, AUTONOMY_LEVELS, said.written);
    return level ? { type: 'set', change: { kind: 'autonomy', level } } : { type: 'incomplete', kind: 'autonomy' };
  }
  const role = ROLES.find((each) => has(said, each, clause));
  const assignment = agentIn(said.written, agents);
  if (role && assignment) return { type: 'set', change: { kind: 'agent', role, assignment } };
  const isAboutModels = has(said, 'model', clause) && (role === 'adviser' || assignment !== null);
  return isAboutModels && said.countOtherWords(clause, ['ours', 'build']) <= 4
    ? { type: 'incomplete', kind: 'agent' }
    : null;
}

function pauseIn(said: Utterance, clause: string): Wish | null {
  if (!has(said, 'pause', clause)) return null;
  const object = OVERRIDE_WORDS.without('pause', said.language, clause);
  const isOurs = said.isAboutUs(object.replace(SPAN, ' ')) || /^put .{0,30}(?:all|everything|it) on /.test(clause);
  // Beside a change to make, a bare "stop" is a part of that change.
  const isAlone = said.clauses.every((other) => other === clause || !said.has('build', other));
  return isOurs && isAlone ? { type: 'set', change: { kind: 'pause' } } : null;
}

/** In "from manual to gated", the last is the one that is wanted. */
function lastOf<Name extends Sign>({ language }: Utterance, signs: readonly Name[], text: string): Name | undefined {
  const found = signs.flatMap((sign) =>
    OVERRIDE_WORDS.find(sign, language, text).map(({ index }) => ({ sign, index })),
  );
  return found.toSorted((one, other) => one.index - other.index).at(-1)?.sign;
}

function agentIn(text: string, own: readonly string[]): Assignment | null {
  // The agent that is being replaced may be named too.
  const wanted = text.replace(/(?:instead of|rather than|not|from) [\w:.-]{1,60}/g, '');
  const named = (wanted.match(/[a-z][\w-]{0,60}(?::[\w./-]{0,60}\w)?/g) ?? []).flatMap((word): Assignment[] => {
    const [name = '', model] = word.split(':');
    const agent = [...own, ...AGENT_NAMES].find((each) => each.toLowerCase() === name);
    if (agent) return [model ? { agent, model } : { agent }];
    const maker = Object.hasOwn(AGENT_OF_MODEL, name) ? AGENT_OF_MODEL[name] : undefined;
    return maker ? [{ agent: maker, model: name }] : [];
  });
  return named.at(-1) ?? null;
}

/** Whether it also names what Espalier does not know, as "stop the sync job" does. That may be work on the product. */
export function isDoubtful(said: Utterance): boolean {
  const known: Sign[] = ['pause', 'vague', 'everything', 'tomorrow', ...SCOPE_MODES];
  return said.clauses.some((clause) => {
    const rest = known.reduce((text, sign) => OVERRIDE_WORDS.without(sign, said.language, text), clause);
    return said.countOtherWords(rest.replace(SPAN, ' '), ['ours']) > 0;
  });
}

/** `one-run` means a run that it does not give the id of, and `unclear` that it only points at something. */
export function scopeOf(said: Utterance): Scope | 'one-run' | 'unclear' {
  const text = said.clauses.join(', ');
  const mode = SCOPE_MODES.find((each) => has(said, each, text));
  if (mode) return { type: 'mode', mode };
  if (has(said, 'everything', text)) return { type: 'all' };
  if (has(said, 'vague', text)) return 'unclear';
  return has(said, 'oneRun', text) ? 'one-run' : { type: 'all' };
}

/** How long it should last, in seconds, if it says. */
export function spanOf(said: Utterance, now: number): number | undefined {
  const [, amount = '', ...units] = SPAN.exec(said.text) ?? [];
  const unit = UNITS[units.findIndex((each) => each !== undefined)];
  // "A second" is a figure of speech.
  const isLiteral = unit && (unit[1] > 1 || /^\d/.test(amount));
  if (isLiteral) return Math.round((NUMBERS[amount] ?? Number(amount)) * unit[1]);
  if (!has(said, 'tomorrow', said.text)) return undefined;
  const morning = new Date(now);
  morning.setDate(morning.getDate() + 1);
  return Math.round((morning.setHours(MORNING_HOUR, 0, 0, 0) - now) / 1000);
}
