// What a cycle writes on the pull request.
import { describeAssignment } from '#shared/config';
import { describeFixes } from '#shared/pull';
import { headline } from '#shared/text';
import type { Flow } from '../runs/flow.ts';
import { parseResult, perform } from '../runs/perform.ts';
import { requestName } from './briefs.ts';
import { ENGINE, maxFixes, type PullRun, type Round } from './cycle.ts';
import { answerMarker } from './markers.ts';
import { listRemaining, nameRequest } from './remaining.ts';
import type { ReviewRequest } from './sight.ts';
import { type Fix, fixSchema } from './work.ts';

const MAX_QUOTE_LENGTH = 1500;
const MAX_LISTED = 30;

type Events = NonNullable<Round['events']>;

/** `made.commit` has been pushed, if there is one. */
export function answerRequests(flow: Flow, run: PullRun, requests: ReviewRequest[], made: Fix): Events {
  const agent = describeAssignment(made.by);
  const replies = parseReplies(made.output);
  run.activity = 'Replying to the review';
  return requests.flatMap((request, index) => {
    const said = replies.find(({ id }) => id.toUpperCase() === requestName(index));
    if (said?.outcome === 'none') return [];
    const isTouched = made.files.some(({ path }) => path === request.path);
    const isFixed = made.commit !== null && (said ? said.outcome === 'fixed' : isTouched);
    const body = [
      request.kind === 'review' && `On ${request.url}:`,
      describeChange(made.commit, isFixed, said !== undefined),
      said?.reply && `> ${inert(said.reply)}`,
      `Written by ${agent}, through Espalier.`,
    ];
    say(flow, request, answerMarker(request.awaits ?? ''), body.filter(Boolean).join('\n\n'));
    const isResolved = isFixed && request.kind === 'thread' && perform(flow, 'resolveThread', { thread: request.id });
    const did = `replied to ${nameRequest(request)}${isResolved ? ', and resolved it' : ''}`;
    return [{ who: ENGINE, did, url: request.url }];
  });
}

/** At the cap. It is no answer, so a new cycle takes the comment up. A thread is told once, since a bot may reply. */
export function defer(flow: Flow, run: PullRun, requests: ReviewRequest[]): Round {
  const body = `Espalier has reached its cap (${fixesOf(run)}), so it has changed nothing for this. It is left for the author.`;
  const threads = requests.filter(({ kind }) => kind === 'thread' || run.cycle.hasCommented);
  const markerOf = ({ id }: ReviewRequest): string => `deferred ${id} ${run.run.id} ${run.cycle.number}`;
  for (const request of threads) say(flow, request, markerOf(request), body);
  return {
    changes: { heard: [...run.cycle.heard, ...requests.flatMap(({ awaits }) => awaits ?? [])] },
    events: threads.map((request) => ({
      key: markerOf(request),
      who: ENGINE,
      did: `left ${nameRequest(request)} for you`,
      url: request.url,
    })),
  };
}

export function commentAtCap(flow: Flow, run: PullRun): Round {
  const { cycle, input } = run;
  const remaining = cycle.sight ? listRemaining(cycle, cycle.sight) : [];
  const lines = remaining
    .slice(0, MAX_LISTED)
    .map(({ text, url }) => `- ${inert(text)}${url ? ` (${link(url)})` : ''}`);
  if (remaining.length > MAX_LISTED) lines.push(`- and ${remaining.length - MAX_LISTED} more`);
  const body = [
    `Espalier has reached its cap (${fixesOf(run)}, by ${describeAssignment(input.worker)}), and pushes no more fixes.`,
    `**What remains on ${cycle.head}**`,
    lines.join('\n'),
    '**Next steps**',
    'Mend these by hand, or start a new cycle from Espalier, with a note on what the fixes missed. Meanwhile it keeps watching and replying.',
  ];
  perform(flow, 'say', { marker: `cap ${run.run.id} ${cycle.number}`, body: body.join('\n\n') });
  return {
    changes: { hasCommented: true },
    events: [{ who: ENGINE, did: 'commented with what remains', url: input.url }],
  };
}

function say(flow: Flow, { id, kind }: ReviewRequest, marker: string, body: string): void {
  perform(flow, 'say', { marker, body, thread: kind === 'thread' ? id : undefined });
}

function describeChange(commit: string | null, isFixed: boolean, isExplained: boolean): string {
  if (isFixed) return `Fixed in ${commit}.`;
  return commit && !isExplained
    ? `Pushed ${commit} with this in mind. Please check it.`
    : 'No change was made for this.';
}

function fixesOf(run: PullRun): string {
  return describeFixes({ fixes: run.cycle.fixes, maxFixes: maxFixes(run) });
}

function parseReplies(output: string | null): NonNullable<ReturnType<typeof fixSchema.parse>['replies']> {
  const json = parseResult(output);
  return (json.ok && fixSchema.safeParse(json.value).data?.replies) || [];
}

/**
 * Others' words, posted under the user's login, where a mention or a line such as `/merge` can command a bot.
 * So they become one line that mentions nobody and holds no HTML or image.
 */
export function inert(text: string): string {
  return headline(text.replaceAll(/\s+/g, ' '), MAX_QUOTE_LENGTH)
    .replaceAll(/@|(?<!\S)\//g, '$&\u200b')
    .replaceAll(/<|!(?=\[)/g, '$&\u200b');
}

function link(url: string): string {
  return URL.parse(url)?.href ?? '';
}
