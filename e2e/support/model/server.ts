// A scripted model. Several agents call at once, so a reply depends only on its conversation.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Cli } from '../clis/cli.ts';
import type { Answer, Question, Refusal, Tokens, ToolCall } from './protocol.ts';

type Deed = { text: string } | { shell: string } | { write: string; content: string } | ToolCall;

/** Only a `tool` is particular to one CLI. */
export type Reply = ((Deed & { tokens?: Partial<Tokens> }) | Refusal) & { headers?: Record<string, string> };

export interface Request extends Question {
  cli: string;
  /** What the reply was said to use, once there is one. */
  tokens?: Tokens;
}

const USUAL_TOKENS: Tokens = { input: 100, cached: 0, output: 10 };
const NO_TOKENS: Tokens = { input: 0, cached: 0, output: 0 };

/** Each CLI calls it under `/<its name>`. */
export class ModelServer {
  /** Each request that an agent made for its work, oldest first. */
  readonly requests: Request[] = [];
  readonly #server = createServer((request, response) => void this.#serve(request, response));
  readonly #clis: Cli[];
  readonly #reply: (request: Request) => Reply | Promise<Reply>;

  constructor(clis: Cli[], reply: (request: Request) => Reply | Promise<Reply>) {
    this.#clis = clis;
    this.#reply = reply;
  }

  async listen(socket: string) {
    await once(this.#server.listen(socket), 'listening');
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse) {
    const [, name, path] = /^\/([^/]+)([^?]*)/.exec(incoming.url ?? '') ?? [];
    const cli = this.#clis.find((one) => one.name === name);
    // An agent may be killed in the middle of a request.
    const body = await text(incoming)
      .then(JSON.parse)
      .catch(() => null);
    const question = body && cli?.protocol.read(path, body);
    if (!cli || !question) return void response.writeHead(404).end();

    const request: Request = { ...question, cli: name };
    if (request.isWork) this.requests.push(request);
    const reply = request.isWork ? await this.#reply(request) : { text: 'Scripted', tokens: NO_TOKENS };
    if ('status' in reply) {
      const refusal = cli.protocol.refuse(reply);
      return void response.writeHead(reply.status, { ...refusal.headers, ...reply.headers }).end(refusal.body);
    }
    request.tokens = { ...USUAL_TOKENS, ...reply.tokens };
    const answer: Answer = { ...inTermsOf(cli, reply), tokens: request.tokens };
    const sent = cli.protocol.answer(answer, { path, body });
    response.writeHead(200, { ...sent.headers, ...reply.headers }).end(sent.body);
  }
}

function inTermsOf(cli: Cli, deed: Deed) {
  if ('shell' in deed) return cli.shell(deed.shell);
  if (!('write' in deed)) return deed;
  return cli.write?.(deed.write, deed.content) ?? cli.shell(`printf %s ${quote(deed.content)} > ${quote(deed.write)}`);
}

function quote(word: string) {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
