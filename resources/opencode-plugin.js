// Runs inside opencode. It puts each command to Espalier first, adds context to prompts, and reports the turn's state.
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

const start = JSON.parse(readFileSync(new URL('start.json', import.meta.url), 'utf8'));

// opencode would go on retrying, or sleep until a quota resets, while another agent could take the job.
const MAX_ATTEMPTS = 3;
const MAX_RETRY_WAIT_MS = 60_000;
// For a handoff, which is asked for before a tool is used.
const FILE_TOOLS = new Set(['read', 'write', 'edit', 'apply_patch']);

// opencode starts a plugin again when its settings change.
let hasResumed = false;
let hasPrompted = false;

export default async function espalier({ client }) {
  const subagents = new Map();
  const busySubagents = new Set();
  const contextSizes = new Map();
  const questions = new Map();
  /** How the turn under way ends, unless the agent calls its model again. Null between turns. */
  let ending = null;
  let reports = Promise.resolve();

  /** opencode does not wait for one event to be handled before it gives the next. */
  function inOrder(work) {
    reports = reports.then(work).catch(() => {});
    return reports;
  }

  async function isSubagent(id) {
    if (!subagents.has(id)) subagents.set(id, Boolean((await client.session.get({ path: { id } })).data?.parentID));
    return subagents.get(id);
  }

  async function endTurn(event = ending) {
    if (!ending) return;
    ending = null;
    questions.clear();
    await post('event', event);
  }

  async function onStatus(id, { type, attempt, next, message }) {
    if (await isSubagent(id)) {
      if (type === 'idle') busySubagents.delete(id);
      else busySubagents.add(id);
    } else if (type === 'idle' && (busySubagents.size === 0 || ending?.type !== 'turn-ended')) await endTurn();

    const isLong = next - Date.now() > MAX_RETRY_WAIT_MS;
    if (type !== 'retry' || !start.hasJob || !(isLong || attempt >= MAX_ATTEMPTS)) return;
    await Promise.all([...subagents.keys()].map((session) => client.session.abort({ path: { id: session } })));
    await endTurn({ type: 'failed', cause: 'rate-limit', detail: message, resetsAt: isLong ? next : undefined });
  }

  async function onQuestion(type, properties) {
    if (type === 'permission.asked' && start.unattended) return;
    if (type.endsWith('.asked')) questions.set(properties.id, describeQuestion(properties));
    else if (!questions.delete(properties.requestID)) return;
    const isRefused = type === 'question.rejected' || properties.reply === 'reject';
    if (isRefused) ending &&= { type: 'interrupted' };
    const [about] = questions.values();
    await post('event', about ? { type: 'needs-input', about } : { type: 'tool' });
  }

  async function onEvent({ type, properties }) {
    const { sessionID: id, info, error } = properties;
    if (type === 'session.status') return onStatus(id, properties.status);
    if (/^(permission|question)\.(asked|replied|rejected)$/.test(type)) return onQuestion(type, properties);
    if (type === 'message.updated' && info.time.completed) {
      return post('event', usageOf(info, contextSizes.get(info.sessionID)));
    }
    if (type === 'session.compacted' && !(await isSubagent(id))) return post('event', { type: 'compacted' });
    if (type === 'session.error' && id && !(await isSubagent(id))) ending &&= endingOf(error);
  }

  /** opencode would use another model without a word. */
  async function requireModel({ providerID, modelID }) {
    const isFirst = !hasPrompted;
    hasPrompted = true;
    if (!isFirst || !start.hasJob || !start.model || start.model === `${providerID}/${modelID}`) return;
    const detail = `opencode has no model "${start.model}". \`opencode models\` lists those that it has.`;
    await endTurn({ type: 'failed', cause: 'other', detail });
    throw new Error(detail);
  }

  if (start.resumed && !hasResumed) {
    hasResumed = true;
    const [providerID, ...name] = start.model?.split('/') ?? [];
    const model = start.model && { providerID, modelID: name.join('/') };
    // It answers only once its plugins have loaded, so this must not be awaited.
    void client.session.promptAsync({
      path: { id: start.resumed.session },
      body: { model, parts: [{ type: 'text', text: start.resumed.text }] },
    });
  }

  return {
    config: setPermissions,
    event: ({ event }) => inOrder(() => onEvent(event)),

    async 'chat.message'({ sessionID }, { message, parts }) {
      await reports;
      const isOwn = !(await isSubagent(sessionID));
      if (isOwn) ending = { type: 'turn-ended' };
      const { text } = await post(isOwn ? 'prompt' : 'subagent', { session: sessionID }).catch(() => ({}));
      if (isOwn) await requireModel(message.model);
      // Parts are put in the order of their ids.
      const id = `${parts.at(-1)?.id ?? message.id.replace('msg', 'prt')}z`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', synthetic: true, text });
    },

    async 'chat.params'({ sessionID, agent, model }) {
      if (agent === 'title' || (await isSubagent(sessionID))) return;
      contextSizes.set(sessionID, model.limit.input || model.limit.context);
      await inOrder(() => (ending = { type: 'turn-ended' }));
    },

    // Whatever is thrown here refuses the tool, so a call that cannot be delivered lets nothing through.
    async 'tool.execute.before'({ tool, sessionID }, { args }) {
      if (tool !== 'bash' && !FILE_TOOLS.has(tool)) return;
      await reports;
      const command = tool === 'bash' ? args.command : '';
      const { decision, reason } = await post('tool', { command, isSubagent: await isSubagent(sessionID) });
      if (decision !== 'allow') throw new Error(reason);
    },

    // An opencode that the agent starts must not speak for this one.
    'shell.env': (_input, { env }) => void Object.assign(env, { OPENCODE_CONFIG_CONTENT: '' }),
  };
}

/** Not `fetch`, which would go through the user's proxy. */
function post(hook, payload) {
  const { ESPALIER_HOOK_URL: url, ESPALIER_HOOK_TOKEN: token } = process.env;
  const body = JSON.stringify(payload);
  const headers = { authorization: `Bearer ${token}`, 'content-length': Buffer.byteLength(body) };
  const options = { method: 'POST', headers, agent: false, signal: AbortSignal.timeout(start.waitSeconds * 1000) };
  return new Promise((resolve, reject) => {
    const call = request(`${url}/${hook}`, options, (reply) => resolve(json(reply)));
    call.on('error', (error) => reject(new Error(`Espalier could not be reached: ${error.message}`))).end(body);
  });
}

/** Of two rules that match, the later wins. With no sandbox a command is asked about, unless the user has a rule. */
function setPermissions(config) {
  const own = asRules(config.permission);
  config.permission = {
    ...(start.hasJob && !start.unattended && !('*' in own) && { bash: 'ask' }),
    ...own,
    external_directory: { ...asRules(own.external_directory), [`${start.exchange}/*`]: 'allow' },
  };
}

function asRules(value = {}) {
  return typeof value === 'string' ? { '*': value } : value;
}

function describeQuestion({ questions, permission, patterns = [] }) {
  return questions?.[0]?.question ?? `${permission}: ${patterns.join(', ')}`;
}

function endingOf({ name, data: { statusCode, message = name, isRetryable } = {} }) {
  if (name === 'MessageAbortedError') return { type: 'interrupted' };
  const detail = statusCode ? `${statusCode}: ${message}` : message;
  const isLogin = name === 'ProviderAuthError' || statusCode === 401 || /token refresh failed/i.test(message);
  if (isLogin) return { type: 'failed', cause: 'login', detail };
  return { type: 'failed', cause: statusCode === 429 || isRetryable ? 'rate-limit' : 'other', detail };
}

/** A model with no price, as on a subscription, is said to cost nothing. That is left unknown. */
function usageOf({ id, cost, summary, tokens: { input, output, reasoning, cache } }, contextSize) {
  const used = input + cache.read + cache.write + output;
  return {
    type: 'usage',
    request: {
      id,
      input: input + cache.write,
      cached: cache.read,
      output: output + reasoning,
      costUsd: cost || undefined,
    },
    contextLeft: contextSize && used ? Math.max(0, 1 - (summary ? output : used) / contextSize) : undefined,
  };
}
