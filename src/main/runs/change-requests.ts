// What the user asked to have changed, in words for an agent.
import type { ChangeRequest, LineComment } from '#shared/review';
import { count, headline } from '#shared/text';
import { fence, renderPrompt } from './prompts.ts';

/** Its first line serves as a title and as a commit's subject. */
export function describeRequests(requests: ChangeRequest[]): string {
  const parts = requests.flatMap(({ note, comments }) => [note, ...comments.map(describeComment)]);
  return renderPrompt('requested-changes', {
    subject: subjectOf(requests),
    requests: parts.filter(Boolean).join('\n\n'),
  });
}

export function subjectOf(requests: ChangeRequest[]): string {
  const note = requests.find((request) => request.note)?.note;
  const comments = requests.flatMap((request) => request.comments);
  return note ? headline(note) : `Address ${count(comments.length, 'review comment')}`;
}

function describeComment({ path, side, line, quote, text }: LineComment): string {
  const where = `${JSON.stringify(path)}, line ${line}${side === 'old' ? ' before the change' : ''}`;
  return `On ${where}:\n\n${fence(quote)}\n\n${text}`;
}
