// Issues as the request of a plan, or the question of a lab.
import type { IssueWithComments } from '#shared/forge';
import { headline } from '#shared/text';
import { fence, renderPrompt } from './prompts.ts';

/** For the issues' text in all. A lab's question is limited to 20,000 characters, the note among them. */
const ROOM = { plan: 100_000, lab: 13_000 };

export function issueRequest(kind: 'plan' | 'lab', issues: IssueWithComments[], note: string = ''): string {
  const names = issues.map(({ id }) => id).join(', ');
  const share = Math.floor(ROOM[kind] / issues.length);
  const goal = kind === 'plan' ? `Resolve ${names}.` : `What resolves ${names} best?`;
  const quoted = renderPrompt('issues', {
    issues: issues.map((issue) => fence(describeIssue(issue, share))).join('\n\n'),
  });
  return [goal, note, quoted].filter(Boolean).join('\n\n');
}

/** For what is committed or published: a tracker may be private, and the repository public. */
export function withoutIssueText(request: string | null | undefined): string | null {
  return request?.split(renderPrompt('issues', { issues: '' }), 1)[0]?.trimEnd() ?? null;
}

export function issueTitle([first, ...others]: IssueWithComments[]): string {
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return `${headline(first?.title ?? '', 72 - more.length) || first?.id}${more}`;
}

function describeIssue({ id, title, labels, body, comments }: IssueWithComments, room: number): string {
  const parts = [
    `${id}: ${title}`,
    labels.length > 0 && `Labels: ${labels.join(', ')}`,
    body,
    ...comments.map((comment) => `Comment by ${comment.author}:\n${comment.body}`),
  ];
  const text = parts
    .filter(Boolean)
    .join('\n\n')
    // Characters that a reader of the issue does not see, and that could steer a terminal or a model.
    .replaceAll(/[^\P{Cc}\n\t]|[\u{E0000}-\u{E007F}\u202A-\u202E\u2066-\u2069]/gu, '')
    // The fence has to be longer than any run of these.
    .replaceAll(/`{10,}/g, '`'.repeat(10));
  if (text.length <= room) return text;
  return `${text.slice(0, room).toWellFormed()}\n[${text.length - room} more characters are left out]`;
}
