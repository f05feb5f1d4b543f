// Anthropic Messages.
import { contentText, json, namedEvents, newId, type Protocol, REFUSAL, secondsUntil } from './protocol.ts';

const ERROR_TYPES = { 401: 'authentication_error', 429: 'rate_limit_error' };

export const anthropic: Protocol = {
  read(path, body) {
    if (path !== '/v1/messages') return null;
    return {
      model: body.model,
      system: contentText(body.system),
      isWork: body.tools?.length > 0,
      conversation: body.messages.map(({ role, content }) => ({
        role,
        text: contentText(content),
        isToolResult: Array.isArray(content) && content.at(-1)?.type === 'tool_result',
      })),
    };
  },

  answer(answer, { body: { model } }) {
    const { input, cached, output } = answer.tokens;
    const usage = { input_tokens: input, cache_read_input_tokens: cached, output_tokens: output };
    const [block, delta] =
      'tool' in answer
        ? [
            { type: 'tool_use', id: newId('toolu'), name: answer.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(answer.input) },
          ]
        : [
            { type: 'text', text: '' },
            { type: 'text_delta', text: answer.text },
          ];
    return namedEvents({
      message_start: { message: { id: newId('msg'), type: 'message', role: 'assistant', model, content: [], usage } },
      content_block_start: { index: 0, content_block: block },
      content_block_delta: { index: 0, delta },
      content_block_stop: { index: 0 },
      message_delta: { delta: { stop_reason: 'tool' in answer ? 'tool_use' : 'end_turn' }, usage },
      message_stop: {},
    });
  },

  refuse: ({ status, resetsAt }) =>
    json(
      { type: 'error', error: { type: ERROR_TYPES[status], message: REFUSAL } },
      resetsAt
        ? {
            'retry-after': String(secondsUntil(resetsAt)),
            'anthropic-ratelimit-unified-status': 'rejected',
            'anthropic-ratelimit-unified-representative-claim': 'five_hour',
            'anthropic-ratelimit-unified-reset': String(Math.ceil(resetsAt / 1000)),
          }
        : {},
    ),
};
