// What the GitHub and Linear servers share: a port, a record of requests, and scripted faults.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Request {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** Anything but text or bytes is sent as JSON. */
  body?: unknown;
}

/** `lost` drops the connection before the request is carried out, `lost-reply` after, and `cut` halfway through the reply. */
export type Fault = 401 | 403 | 404 | 500 | 502 | 503 | 'rate-limit' | 'empty-page' | 'lost' | 'lost-reply' | 'cut';

export interface FaultOptions {
  /** Matched against the method, the path with its query, and a JSON body: `GET /api/v3/user`. Default: any API call. */
  on?: RegExp;
  times?: number;
  /** Until a rate limit ends. */
  seconds?: number;
}

export abstract class Loopback {
  /** Every request so far. `status` is 0 until it is answered. */
  readonly requests: { line: string; status: number; authorization?: string }[] = [];
  /** Requests and replies that break the published schema. `close` throws if there are any. */
  readonly violations: string[] = [];
  /** Awaited once a request has been carried out and before its reply is sent: the moment to kill a client. */
  beforeReply: (line: string) => unknown = () => {};
  origin = '';
  #faults: (Required<FaultOptions> & { fault: Fault })[] = [];
  readonly #server = createServer(
    (incoming, outgoing) => void this.#serve(incoming, outgoing).catch(() => outgoing.destroy()),
  );

  protected abstract answer(request: Request, isEmptyPage: boolean): Promise<Reply>;
  protected abstract failure(fault: number | 'rate-limit', seconds: number): Reply;

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  fail(fault: Fault, { on = /^\w+ \/(api|graphql)/, times = 1, seconds = 1 }: FaultOptions = {}) {
    this.#faults.push({ fault, on, times, seconds });
  }

  /** Drops the faults that are left. */
  recover() {
    this.#faults = [];
  }

  requestsTo(pattern: RegExp) {
    return this.requests.filter(({ line }) => pattern.test(line));
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
    if (this.violations.length > 0) throw new Error(`The schema was broken:\n${this.violations.join('\n')}`);
  }

  async #serve(incoming, outgoing) {
    const { method, headers } = incoming;
    const request = { method, headers, url: new URL(incoming.url, this.origin), body: await buffer(incoming) };
    const json = headers['content-type']?.includes('json') ? request.body.toString() : '';
    const record = {
      line: `${method} ${incoming.url} ${json}`.trim(),
      status: 0,
      authorization: headers.authorization,
    };
    this.requests.push(record);
    const scripted = this.#faults.find(({ on, times }) => times > 0 && on.test(record.line));
    if (scripted) scripted.times--;
    const fault = scripted?.fault;
    if (fault === 'lost') return outgoing.destroy();

    const reply =
      typeof fault === 'number' || fault === 'rate-limit'
        ? this.failure(fault, scripted.seconds)
        : await this.answer(request, fault === 'empty-page').catch((error) => {
            this.violations.push(`${record.line.slice(0, 200)}: ${error.message}`);
            return { status: 500, body: { message: error.message } } as Reply;
          });
    await this.beforeReply(record.line);
    if (fault === 'lost-reply') return outgoing.destroy();

    record.status = reply.status;
    const isRaw = reply.body === undefined || typeof reply.body === 'string' || Buffer.isBuffer(reply.body);
    const bytes = Buffer.from(isRaw ? (reply.body ?? '') : JSON.stringify(reply.body));
    const type = isRaw ? 'text/plain' : 'application/json; charset=utf-8';
    outgoing.writeHead(reply.status, { 'content-type': type, 'content-length': bytes.length, ...reply.headers });
    if (fault === 'cut') outgoing.write(bytes.subarray(0, bytes.length >> 1), () => outgoing.destroy());
    else outgoing.end(bytes);
  }
}
