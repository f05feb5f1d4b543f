// Tasks that give a worker too little to go on. It reads words, so it only flags: the adviser or the user decides.
import { riskOf, type Task } from '#shared/plan';
import { someOf } from '#shared/text';
import { renderPrompt } from '../runs/prompts.ts';
import type { PlannedRun } from './context.ts';

const MIN_WORDS = 8;
const MAX_FLAGGED_FOR_REVIEW = 100;

/** A path, an identifier, a number, or something quoted. */
const CONCRETE = /[`"「“]|\d|\w[./_(]\w|\w\(\)|[a-z][A-Z]/;
const PLACEHOLDER =
  /\bTBD\b|^TODO\b|\?\?\?|\b(as (needed|appropriate|necessary)|and so on|etc\.?$)|適宜|よしなに|未定(?!義)|待定|酌情/i;
export const ALWAYS_PASSES: RegExp = /(^|\|\||;)\s*(true|:|exit 0)$|(^|\|\|)\s*(echo|printf)\b[^|&;]*$/;
const EVERYTHING = /^(\.\/?|(\.\/)?\*\*(\/\*)?)$/;

const DATA_LIBRARY =
  /\b(use(Suspense|Infinite)?Query|useSWR|SWR|(react|tanstack|rtk)[ -]query|refetch\w*|optimistic update)/i;
const READS =
  /\b(fetch|cach|poll|load|read|retriev|prefetch)(e|es|s|ed|ing)?\b|取得|読み込|キャッシュ|获取|读取|拉取|加载|缓存/i;
const SERVER =
  /\bfrom (the |our |an? )?(\S+ )?(server|backend|API|endpoint)\b|\bfrom \W?(GET )?\/api\/|\b(server|API) (data|responses?)\b|(サーバー?|API|バックエンド) ?(から|のデータ|のレスポンス)|从 ?(服务器|服务端|后端|接口|API)|(服务器|服务端|后端|接口)的?(数据|响应)/i;

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

interface Rule {
  /** Follows the ids of the tasks. */
  says: string;
  flags: (task: Task, criteria: string[]) => boolean;
}

const RULES: Rule[] = [
  {
    says: 'a short goal that names nothing concrete, and no criterion',
    flags: ({ goal }, criteria) => criteria.length === 0 && !CONCRETE.test(goal) && isShort(goal),
  },
  { says: 'the goal leaves part of the work undecided', flags: ({ goal }) => PLACEHOLDER.test(goal) },
  { says: 'the verify command cannot fail', flags: ({ verify }) => ALWAYS_PASSES.test(verify) },
  { says: 'the scope is the whole repository', flags: ({ scope }) => scope.some((entry) => EVERYTHING.test(entry)) },
  {
    says: 'it seems to read or cache server data, and has no `data_access` to say how',
    flags: (task, criteria) => !task.data_access && [task.goal, ...criteria].some(usesServerData),
  },
];

/** A sentence for each kind of fault, of the tasks that are still to be done. */
export function lintPlan({ plan, progress }: Pick<PlannedRun, 'plan' | 'progress'>, limit: number = 5): string[] {
  const done = new Set(
    progress.waves.slice(0, progress.keptWaves).flatMap((wave) => wave.tasks.map(({ task }) => task.id)),
  );
  const tasks = plan.tasks.filter(({ id }) => !done.has(id));
  // A small request stays small.
  if (plan.tasks.length === 1 && !tasks.some((task) => riskOf(task, plan) === 'critical')) return [];
  const texts = new Map(plan.criteria.map(({ id, text }) => [id, text]));
  const criteriaOf = (task: Task): string[] => task.criteria.flatMap((id) => texts.get(id) ?? []);
  return RULES.flatMap(({ says, flags }) => {
    const ids = tasks.filter((task) => flags(task, criteriaOf(task))).map(({ id }) => id);
    return ids.length > 0 ? `Thin ${ids.length > 1 ? 'tasks' : 'task'} ${someOf(ids, limit)}: ${says}` : [];
  });
}

/** A section for the plan's reviewer. Empty when nothing is flagged. */
export function lintBrief(run: PlannedRun): string {
  const flagged = lintPlan(run, MAX_FLAGGED_FOR_REVIEW).map((line) => `- ${line}`);
  return flagged.length > 0 ? `\n\n${renderPrompt('plan-lint', { flagged: flagged.join('\n') })}` : '';
}

function isShort(goal: string): boolean {
  const words = WORDS.segment(goal)
    [Symbol.iterator]()
    .filter(({ isWordLike }) => isWordLike);
  return words.take(MIN_WORDS).toArray().length < MIN_WORDS;
}

function usesServerData(text: string): boolean {
  return DATA_LIBRARY.test(text) || (READS.test(text) && SERVER.test(text));
}
