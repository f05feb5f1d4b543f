import { expect, test, vi } from 'vitest';
import type { RecordedEvent } from '../protocol.ts';
import { HookCalls } from './hook-calls.ts';
import { serveHooks } from './hook-server.ts';
import type { HostedTerminal } from './hosted-terminal.ts';

async function serve(waitSeconds: number) {
  const recorded: RecordedEvent[] = [];
  const guard = { hook: 'Before', waitSeconds, fallback: { deny: true } };
  const terminal = {
    spec: { id: 't1', guard },
    observer: { onActivity() {} },
    record: (event) => recorded.push(event),
  } as unknown as HostedTerminal;
  const calls = new HookCalls(() => false);
  const port = await serveHooks((token) => (token === 'own' ? terminal : undefined), calls);
  const post = (body: unknown) =>
    fetch(`http://127.0.0.1:${port}/Before`, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { authorization: 'Bearer own' },
    }).then((response) => response.json());
  return { calls, post, recorded };
}

test('a guarded hook waits for the engine, which gets the whole command', async () => {
  const { calls, post, recorded } = await serve(60);
  const command = `${'true; '.repeat(5000)}git push`;

  const reply = post({ command });
  const call = await vi.waitUntil(() => calls.waiting()[0], 30_000);
  calls.answer(call.id, { allow: true });

  expect(call).toMatchObject({ terminal: 't1', hook: 'Before', payload: { command } });
  expect(await reply).toEqual({ allow: true });
  expect([calls.waiting(), recorded]).toEqual([[], []]);
});

test('with no answer in time, it is denied, and that is recorded', async () => {
  const { post, recorded } = await serve(0);

  expect(await post({})).toEqual({ deny: true });
  expect(recorded).toEqual([{ type: 'unanswered' }]);
});
