// OpenAI Responses.
import {
  contentText,
  json,
  type Message,
  namedEvents,
  newId,
  type Protocol,
  REFUSAL,
  type ToolCall,
} from './protocol.ts';

export const responses: Protocol = {
  read(path, body) {
    if (path !== '/v1/responses') return null;
    return {
      model: body.model,
      system: body.instructions ?? '',
      // A request for a title has tools too.
      isWork: !body.text?.format?.schema,
      conversation: body.input.flatMap(messagesOf),
    };
  },

  answer(answer) {
    const { input, cached, output } = answer.tokens;
    const id = newId('resp');
    const item =
      'tool' in answer
        ? callOf(answer)
        : {
            type: 'message',
            id: newId('msg'),
            role: 'assistant',
            content: [{ type: 'output_text', text: answer.text }],
          };
    const usage = {
      input_tokens: input + cached,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      total_tokens: input + cached + output,
    };
    return namedEvents({
      'response.created': { response: { id } },
      'response.output_item.done': { item },
      'response.completed': { response: { id, usage } },
    });
  },

  refuse({ resetsAt }) {
    if (!resetsAt) return json({ error: { message: REFUSAL } });
    const seconds = Math.ceil(resetsAt / 1000);
    return json(
      { error: { type: 'usage_limit_reached', message: REFUSAL, resets_at: seconds } },
      {
        'x-codex-primary-used-percent': '100',
        'x-codex-primary-window-minutes': '300',
        'x-codex-primary-reset-at': String(seconds),
      },
    );
  },
};

/** A tool in a namespace is written `namespace.name`. */
function callOf({ tool, input }: ToolCall) {
  const [name, namespace] = tool.split('.').toReversed();
  const call = { call_id: newId('call'), namespace, name };
  return typeof input === 'string'
    ? { ...call, type: 'custom_tool_call', input }
    : { ...call, type: 'function_call', arguments: JSON.stringify(input) };
}

function messagesOf(item): Message[] {
  switch (item.type ?? 'message') {
    case 'message':
      return [{ role: item.role === 'developer' ? 'system' : item.role, text: contentText(item.content) }];
    case 'function_call':
    case 'custom_tool_call':
      return [{ role: 'assistant', text: item.arguments ?? item.input }];
    case 'custom_tool_call_output':
    case 'function_call_output':
      return [{ role: 'user', text: contentText(item.output), isToolResult: true }];
    default:
      return [];
  }
}
