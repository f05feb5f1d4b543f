// Whether one agent's verdict on another's work is a second opinion.
import type { Assignment, Settings } from '#shared/config';
import { type Standing, STANDINGS } from '#shared/team';
import { productOf } from './registry.ts';

type Agents = Pick<Settings, 'agents'>;

const FAMILIES: Record<string, RegExp> = {
  Anthropic: /claude|opus|sonnet|haiku|fable/i,
  OpenAI: /gpt|codex|(^|\/)o\d/i,
  Google: /gemini|gemma/i,
  xAI: /grok/i,
  DeepSeek: /deepseek/i,
  Alibaba: /qwen/i,
  Moonshot: /kimi/i,
  Zhipu: /glm/i,
  MiniMax: /minimax/i,
  Mistral: /[dimt][ei]?stral|mixtral/i,
  Meta: /(?<!o)llama/i,
};

/** Against the nearest of the agents that wrote what it judges. */
export function standingOf(adviser: Assignment, authors: Assignment[], settings: Agents): Standing {
  const standings = new Set(authors.map((author) => compare(adviser, author, settings)));
  return STANDINGS.findLast((standing) => standings.has(standing)) ?? 'other-family';
}

function compare(one: Assignment, other: Assignment, settings: Agents): Standing {
  const isSameAgent = one.agent === other.agent;
  const families = [one, other].map((each) => familyOf(each, settings));
  const customs = [one, other].filter(({ agent }) => !productOf(agent, settings)).length;
  const isKnown = !families.includes(undefined);
  // Only the user knows what a custom agent runs, so setting it beside another is taken as their word.
  if (!isSameAgent && (customs === 2 || (customs === 1 && !isKnown))) return 'other-family';
  if (isKnown && families[0] !== families[1]) return 'other-family';
  if (one.model && other.model) return isSameModel(one.model, other.model) ? 'same-model' : 'other-model';
  return isSameAgent && one.model === other.model ? 'same-model' : 'unknown';
}

/** The model's name decides, since some CLIs can be pointed at another maker's models. */
function familyOf({ agent, model = '' }: Assignment, settings: Agents): string | undefined {
  const named = Object.keys(FAMILIES).find((family) => FAMILIES[family]?.test(model));
  return named ?? productOf(agent, settings)?.family;
}

/** One model goes by several names, such as `opus`, `claude-opus-4.5` and `anthropic/claude-opus-4-5`. */
function isSameModel(one: string, other: string): boolean {
  const [shorter = '', longer = ''] = [one, other]
    .map((name) =>
      name
        .toLowerCase()
        .replaceAll(/^.*\/|\[.*\]|-\d{8}$/g, '')
        .replaceAll('.', '-'),
    )
    .toSorted((first, second) => first.length - second.length);
  return shorter === longer || longer.split('-').includes(shorter);
}
