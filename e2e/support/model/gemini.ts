// The Gemini API.
import { json, type Protocol, REFUSAL, secondsUntil, stream } from './protocol.ts';

const STATUSES = { 401: 'UNAUTHENTICATED', 429: 'RESOURCE_EXHAUSTED' };

export const gemini: Protocol = {
  read(path, body) {
    const model = modelIn(path);
    if (!model) return null;
    return {
      model,
      system: partsText(body.systemInstruction?.parts ?? []),
      isWork: body.tools?.some((tool) => tool.functionDeclarations?.length > 0) ?? false,
      conversation: body.contents.map(({ role, parts }) => ({
        role: role === 'model' ? 'assistant' : 'user',
        text: partsText(parts),
        isToolResult: 'functionResponse' in (parts.at(-1) ?? {}),
      })),
    };
  },

  answer(answer, { path }) {
    const { input, cached, output } = answer.tokens;
    const part = 'tool' in answer ? { functionCall: { name: answer.tool, args: answer.input } } : { text: answer.text };
    const reply = {
      candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
      modelVersion: modelIn(path),
      usageMetadata: {
        promptTokenCount: input + cached,
        cachedContentTokenCount: cached,
        candidatesTokenCount: output,
        totalTokenCount: input + cached + output,
      },
    };
    return path.endsWith(':streamGenerateContent') ? stream([`data: ${JSON.stringify(reply)}`]) : json(reply);
  },

  refuse({ status, resetsAt }) {
    const details = resetsAt
      ? [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: `${secondsUntil(resetsAt)}s` }]
      : [];
    return json({ error: { code: status, status: STATUSES[status], message: REFUSAL, details } });
  },
};

function modelIn(path: string) {
  return /^\/v1beta\/models\/(.+):(?:streamG|g)enerateContent$/.exec(path)?.[1];
}

function partsText(parts): string {
  return parts
    .map(({ text, functionCall, functionResponse }) => {
      return text ?? functionResponse?.response?.output ?? JSON.stringify(functionCall ?? functionResponse ?? '');
    })
    .join('\n');
}
