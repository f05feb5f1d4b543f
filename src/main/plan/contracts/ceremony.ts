// How much comes before a plan, by the request's size and stance. None of it touches G1 or policy.
import { withoutIssueText } from '../../runs/issue-request.ts';
import type { PlanInput } from '../revision.ts';

export interface Ceremony {
  isQuick: boolean;
  scouts: boolean;
  analyses: boolean;
  /** How many turns of questions the lead may have for one revision. */
  turns: number;
}

// It must be a clause of its own, so that "don't just build it" and "just build it with Vite" end nothing.
const JUST_BUILD_IT = new RegExp(
  `(?:^|[.,;!?\\n。、])\\s*(?:${[
    '(?:(?:ok(?:ay)?|please|and|now|then|otherwise) )*(?:just (?:build|do|make) it|no more questions)(?: please| now| already)?',
    '(?:もう|あとは|後は)?(?:いいから|とにかく|そのまま|とりあえず)(?:作|つく|や)って(?:ください|下さい)?',
    '(?:あとは|後は)?お(?:まか|任)せ(?:します|で)?',
    '(?:请|請|你|就|其他的?|剩下的)?直接(?:做|开始|開始|开发|開發|实现|實現|构建)(?:吧|就行|就好)?',
    '[别別]再?[问問]了',
  ].join('|')})\\s*(?:$|[.,;!\\n。、])`,
  'iu',
);

export function ceremonyOf({ size = 'quick', stance }: PlanInput): Ceremony {
  const isQuick = size === 'quick' || stance === 'direct';
  const isLarge = !isQuick && size !== 'standard';
  const delegates = !isQuick && stance !== 'inline';
  return { isQuick, scouts: delegates, analyses: delegates && isLarge, turns: isLarge ? 5 : 3 };
}

export function saysJustBuildIt(text: string | null): boolean {
  const own = withoutIssueText(text) ?? '';
  return JUST_BUILD_IT.test(own.normalize('NFKC').replaceAll(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' ')));
}
