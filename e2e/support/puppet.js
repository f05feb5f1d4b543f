#!/usr/bin/env node
// Speaks Claude Code's hooks, and does what a test's `behaviour.js` says: things that the real one does only by chance.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const option = (name) => (process.argv.includes(name) ? process.argv[process.argv.indexOf(name) + 1] : undefined);
if (!option('--settings')) process.exit(0);

const { default: behaviour } = await import(join(process.cwd(), 'tools', 'behaviour.js'));
const { ESPALIER_HOOK_URL: url, ESPALIER_HOOK_TOKEN: token, ESPALIER_TASK: task } = process.env;
const session = option('--resume') ?? option('--session-id');
const transcript = join(homedir(), `${session}.jsonl`);
const counter = join(homedir(), 'turns');

async function hook(name, payload = {}) {
  const body = JSON.stringify({ transcript_path: transcript, ...payload });
  const response = await fetch(`${url}/${name}`, {
    method: 'POST',
    body,
    headers: { authorization: `Bearer ${token}` },
  });
  return response.json();
}

async function takeTurn(prompt) {
  appendFileSync(counter, '.');
  const number = readFileSync(counter).length;
  const outbox = /Your outbox for this turn: (.*)/.exec(prompt)?.[1];
  const facts = { task, number, session, model: option('--model'), received: prompt };
  if (outbox) writeFileSync(join(outbox, 'call.json'), JSON.stringify({ ...facts, job: 'puppet', at: Date.now() }));
  await hook('UserPromptSubmit');
  const ending = await behaviour.turn({
    ...facts,
    hook,
    write: (path, text = '') => writeFileSync(path, text),
    handOver: (text) => writeFileSync(join(outbox, 'handoff.md'), text),
    /** The reason, if it is refused. */
    tool: async () =>
      (await hook('PreToolUse', { tool_input: { command: 'ls' } })).hookSpecificOutput?.permissionDecisionReason,
    report: ({ left, cost }) =>
      hook('StatusLine', { context_window: { remaining_percentage: left }, cost: { total_cost_usd: cost } }),
    spend: (id, input_tokens) =>
      appendFileSync(transcript, `${JSON.stringify({ message: { id, usage: { input_tokens, output_tokens: 1 } } })}\n`),
    async hold() {
      while (!existsSync(join(outbox, 'released'))) await sleep(25);
    },
  });
  await (ending ? hook('StopFailure', { error: ending }) : hook('Stop'));
}

let input = '';
process.stdin.setRawMode(true).on('data', (keys) => {
  // oxlint-disable-next-line no-control-regex -- Ctrl-U
  input = (input + keys).replace(/^.*\x15/s, '');
  console.log(`[input: ${input.slice(0, 40).replaceAll(/\p{Cc}/gu, '')}]`);
  if (!input.endsWith('\r')) return;
  void takeTurn(input);
  input = '';
});
await behaviour.start?.({ sleep });
console.log('[ready]');
await takeTurn(process.argv[2]);
