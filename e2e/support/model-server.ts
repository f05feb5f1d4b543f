// A scripted Anthropic Messages server. Several agents call at once, so a reply depends only on its conversation.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';

export type Reply = { text: string } | { tool: string; input: object } | { status: 401 | 429 };

export interface Message {
  role: string;
  text: string;
  isToolResult: boolean;
}

const ERROR_TYPES = { 401: 'authentication_error', 429: 'rate_limit_error' };

export class ModelServer {
  /** The conversation of each request that an agent made for its work, oldest first. */
  readonly requests: Message[][] = [];
  readonly #server = createServer((request, response) => void this.#serve(request, response));
  readonly #answer: (conversation: Message[]) => Reply | Promise<Reply>;

  constructor(answer: (conversation: Message[]) => Reply | Promise<Reply>) {
    this.#answer = answer;
  }

  async listen(socket: string) {
    await once(this.#server.listen(socket), 'listening');
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse) {
    if (request.method !== 'POST' || request.url?.split('?')[0] !== '/v1/messages') {
      return void response.writeHead(404).end();
    }
    // An agent may be killed in the middle of a request.
    const body = await text(request).then(JSON.parse, () => null);
    if (!body) return;
    // A request with no tools is the CLI's own, such as for a title.
    if (!body.tools?.length) return send(response, body.model, { text: 'Scripted' });

    const conversation = body.messages.map(({ role, content }) => ({
      role,
      text: textOf(content),
      isToolResult: Array.isArray(content) && content.at(-1)?.type === 'tool_result',
    }));
    this.requests.push(conversation);
    send(response, body.model, await this.#answer(conversation));
  }
}

type Content = string | { text?: string; content?: Content; input?: object }[];

function textOf(content: Content): string {
  if (typeof content === 'string') return content;
  return content.map((block) => block.text ?? textOf(block.content ?? JSON.stringify(block.input ?? ''))).join('\n');
}

function send(response: ServerResponse, model: string, reply: Reply) {
  if ('status' in reply) {
    const error = { type: ERROR_TYPES[reply.status], message: 'Scripted refusal' };
    response.writeHead(reply.status, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ type: 'error', error }));
    return;
  }
  const id = randomUUID().replaceAll('-', '');
  const usage = { input_tokens: 100, output_tokens: 10 };
  const [block, delta] =
    'tool' in reply
      ? [
          { type: 'tool_use', id: `toolu_${id}`, name: reply.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: reply.text },
        ];
  const events = {
    message_start: { message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage } },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: 'tool' in reply ? 'tool_use' : 'end_turn' }, usage },
    message_stop: {},
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const [type, event] of Object.entries(events)) {
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...event })}\n\n`);
  }
  response.end();
}
