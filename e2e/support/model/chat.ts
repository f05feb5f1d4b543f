// OpenAI Chat Completions.
import { contentText, json, type Message, newId, type Protocol, REFUSAL, secondsUntil, stream } from './protocol.ts';

const ERROR_CODES = { 401: 'invalid_api_key', 429: 'rate_limit_exceeded' };

export const chat: Protocol = {
  read(path, body) {
    if (path !== '/v1/chat/completions') return null;
    const messages: Message[] = body.messages.map(messageOf);
    const opening = messages.findIndex(({ role }) => role !== 'system');
    return {
      model: body.model,
      system: contentText(messages.slice(0, opening)),
      isWork: body.tools?.length > 0,
      conversation: messages.slice(opening),
    };
  },

  answer(answer, { body }) {
    const { input, cached, output } = answer.tokens;
    const usage = {
      prompt_tokens: input + cached,
      prompt_tokens_details: { cached_tokens: cached },
      completion_tokens: output,
      total_tokens: input + cached + output,
    };
    const call = 'tool' in answer && { name: answer.tool, arguments: JSON.stringify(answer.input) };
    const message =
      'text' in answer
        ? { role: 'assistant', content: answer.text }
        : { role: 'assistant', tool_calls: [{ index: 0, id: newId('call'), type: 'function', function: call }] };
    const ending = { index: 0, finish_reason: call ? 'tool_calls' : 'stop' };
    const head = { id: newId('chatcmpl'), created: Math.floor(Date.now() / 1000), model: body.model };
    if (!body.stream) return json({ ...head, object: 'chat.completion', choices: [{ ...ending, message }], usage });

    const chunk = (rest: object) => `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...rest })}`;
    return stream([
      chunk({ choices: [{ index: 0, delta: message }] }),
      chunk({ choices: [{ ...ending, delta: {} }], usage }),
      'data: [DONE]',
    ]);
  },

  refuse: ({ status, resetsAt }) =>
    json(
      { error: { code: ERROR_CODES[status], message: REFUSAL } },
      resetsAt ? { 'retry-after': String(secondsUntil(resetsAt)) } : { 'retry-after-ms': '1' },
    ),
};

function messageOf({ role, content, tool_calls: calls = [] }: { role: string; content; tool_calls }): Message {
  const text = [contentText(content), ...calls.map((call) => call.function.arguments)].join('');
  if (role === 'tool') return { role: 'user', text, isToolResult: true };
  return { role: role === 'user' || role === 'assistant' ? role : 'system', text };
}
