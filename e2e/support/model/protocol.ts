// What the scripted model's protocols have in common.
import { randomUUID } from 'node:crypto';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  text: string;
  isToolResult?: boolean;
}

export interface Question {
  model: string;
  /** The instructions that stand outside the conversation. */
  system: string;
  conversation: Message[];
  /** False for a request of the CLI's own, such as for a title. */
  isWork: boolean;
}

/** `input` does not include `cached`. */
export interface Tokens {
  input: number;
  cached: number;
  output: number;
}

export interface ToolCall {
  tool: string;
  /** A string for a tool that takes free text. */
  input: object | string;
}

export type Answer = ({ text: string } | ToolCall) & { tokens: Tokens };

export interface Refusal {
  status: 401 | 429;
  /** In milliseconds since the epoch. */
  resetsAt?: number;
}

export interface Response {
  headers: Record<string, string>;
  body: string;
}

// oxlint-disable-next-line no-explicit-any -- Each protocol knows the shape of its own requests.
type Body = any;

export interface Protocol {
  /** Null for a path that it does not serve. */
  read: (path: string, body: Body) => Question | null;
  answer: (answer: Answer, request: { path: string; body: Body }) => Response;
  refuse: (refusal: Refusal) => Response;
}

export const REFUSAL = 'Scripted refusal';

export function json(value: object, headers: Record<string, string> = {}): Response {
  return { headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(value) };
}

export function stream(events: string[]): Response {
  return { headers: { 'content-type': 'text/event-stream' }, body: events.map((event) => `${event}\n\n`).join('') };
}

export function namedEvents(events: Record<string, object>) {
  return stream(
    Object.entries(events).map(([type, event]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...event })}`),
  );
}

export function secondsUntil(time: number) {
  return Math.max(1, Math.ceil((time - Date.now()) / 1000));
}

export function newId(prefix: string) {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`;
}

type Content = string | null | undefined | { text?: string; content?: Content; input?: object }[];

export function contentText(content: Content): string {
  if (!Array.isArray(content)) return content ?? '';
  return content
    .map((block) => block.text ?? contentText(block.content ?? JSON.stringify(block.input ?? '')))
    .join('\n');
}
