// What the scripted model does in each of Espalier's jobs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Message } from './protocol.ts';
import type { Reply, Request } from './server.ts';

/** A function is called when its reply is due, and may hold it back. */
type Move = Reply | (() => Reply | Promise<Reply>);

/** For each kind of prompt, the replies to give in order. The turn ends after the last. */
export type Script = Partial<Record<Turn['job'], (turn: Turn) => Move[]>>;
export type Turn = ReturnType<typeof readTurn>;

const OPENINGS = {
  plan: 'You are the lead.',
  implement: 'You are a worker.',
  repair: 'Your work on the task below did not pass.',
  review: 'You are the reviewer',
  reviewPlan: 'You are the adviser. Judge the plan',
  adjudicate: 'You are the adviser. A worker',
  invalid: 'Your result could not be used.',
  floorAnswer: 'The user has answered about the commands',
  hypothesis: 'You are a worker in a lab.',
  invalidFindings: 'Your findings could not be used.',
};

const PASS = { verdict: 'pass', confidence: 'high', rationale: 'Nothing blocks.' };

const DEFAULTS: Script = {
  implement: (turn) => [turn.write(`${turn.task}.txt`)],
  review: (turn) => [turn.result(PASS)],
  reviewPlan: (turn) => [turn.result(PASS)],
};

export function bash(command: string): Reply {
  return { shell: command };
}

export function readTurn({ cli, model, system, conversation, tokens }: Request) {
  const start = conversation.findLastIndex(({ role, isToolResult }) => role === 'user' && !isToolResult);
  const begins = conversation.slice(0, start).findLastIndex(isReplyOrResult) + 1;
  // A CLI may send a prompt in several messages, or join one that got no reply to the next.
  const sent = textOf(conversation.slice(begins, start + 1).filter(({ role }) => role === 'user'));
  const file = [...sent.matchAll(/Your instructions are in (.+?)\. Read/g)].at(-1)?.[1];
  const text = file ? readFileSync(file, 'utf8') : sent;
  const prompt = text.slice(text.lastIndexOf('## Where you are', text.lastIndexOf('## Where you are') - 1) + 1);
  const openings = Object.entries(OPENINGS).filter(([, opening]) => prompt.includes(opening));
  const [first] = openings.toSorted(([, one], [, other]) => prompt.indexOf(one) - prompt.indexOf(other));
  const last = (pattern: RegExp) => [...prompt.matchAll(pattern)].at(-1)?.[1] ?? '';
  const lane = last(/yours alone: (.+)/g);
  const outbox = last(/Your outbox for this turn: (.+)/g);
  return {
    cli,
    model,
    tokens,
    job: (first?.[0] ?? 'typed') as keyof typeof OPENINGS | 'typed',
    task: last(/## Task `(.+?)`/g),
    prompt,
    /** The file that a long prompt was named by. */
    file,
    lane,
    outbox,
    /** All that the model is told for this turn and was not told for an earlier one, and its standing instructions. */
    told: [system, textOf(conversation.slice(begins))].join('\n'),
    /** Everything that was said before this prompt. */
    earlier: textOf(conversation.slice(0, start)),
    /** Everything since. */
    since: textOf(conversation.slice(start + 1).filter(({ role }) => role !== 'system')),
    replies: conversation.slice(start).filter(({ role }) => role === 'assistant').length,
    write: (path: string, content = 'Written by an agent\n') => writeFile(join(lane, path), content),
    output: (name: string, content: string) => writeFile(join(outbox, name), content),
    result: (value: unknown) => writeFile(join(outbox, 'result.json'), JSON.stringify(value)),
  };
}

export function play(script: Script, request: Request) {
  const turn = readTurn(request);
  const move = (script[turn.job] ?? DEFAULTS[turn.job])?.(turn)[turn.replies] ?? { text: 'Finished.' };
  return typeof move === 'function' ? move() : move;
}

function writeFile(path: string, content: string): Reply {
  return { write: path, content };
}

function isReplyOrResult({ role, isToolResult }: Message) {
  return role === 'assistant' || isToolResult;
}

function textOf(messages: Message[]) {
  return messages.map(({ text }) => text).join('\n');
}
