import { type ReactNode, useCallback, useState } from 'react';
import { type ListedIssue, MAX_ISSUES_PER_RUN } from '#shared/forge';
import { count } from '#shared/text';
import { useCommand } from '../../app/commands.ts';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { Badge } from '../../ui/text.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { showRun } from '../runs/store.ts';
import { WebLink } from './parts.tsx';
import { StartDialog } from './start-dialog.tsx';
import { loadMore, toggleIssue, useIssues } from './store.ts';

/** The children go in its foot. */
export function IssueList({ children }: { children: ReactNode }): ReactNode {
  const { list, isLoading, problem, shown, chosen } = useIssues();
  const [isStarting, setStarting] = useState(false);
  const issues = list?.issues ?? [];
  const current = issues.find(({ id }) => id === shown) ?? issues[0];
  const wanted = chosen.length === 0 && current && !current.claimedBy ? [current] : chosen;
  useCommand('submit', () => setStarting(true), wanted.length > 0);
  return (
    <>
      <Problem message={problem}>
        <Button onClick={() => void loadMore()}>Try again</Button>
      </Problem>
      <div className="flex min-h-0 flex-1 gap-3">
        {!list && isLoading && <Loading what="the issues" />}
        {list && !current && !list.next && <Empty>No open issue matches. Widen the search.</Empty>}
        {list && (current || list.next) && (
          <div className="card flex min-w-0 flex-1 flex-col">
            <VirtualList
              label="Open issues"
              className="min-h-0 flex-1 p-1"
              items={issues}
              rowHeight={50}
              keyOf={({ id }) => id}
            >
              {(issue) => <IssueRow issue={issue} isCurrent={issue === current} />}
            </VirtualList>
            <p className="flex justify-between gap-3 border-t px-3 py-1.5 text-xs text-dim">
              {count(issues.length, 'issue')}
              {list.truncated && ', and GitHub does not list them all. Narrow the search.'}
              {list.next && (
                <button type="button" className="link" disabled={isLoading} onClick={() => void loadMore()}>
                  Load more
                </button>
              )}
            </p>
          </div>
        )}
        {current && <IssueText key={current.id} issue={current} />}
      </div>
      <div className="flex items-center gap-2">
        {children}
        <span className="flex-1" />
        {chosen.length > 0 && <Button onClick={() => useIssues.setState({ chosen: [] })}>Choose none</Button>}
        <Button tone="primary" disabled={wanted.length === 0} onClick={() => setStarting(true)}>
          {chosen.length > 0 ? `Start from ${count(chosen.length, 'issue')}` : 'Start from this issue'}
        </Button>
      </div>
      {isStarting && <StartDialog issues={wanted} onClose={() => setStarting(false)} />}
    </>
  );
}

function IssueRow({ issue, isCurrent }: { issue: ListedIssue; isCurrent: boolean }): ReactNode {
  const { id, title, labels, assignees, milestone, claimedBy } = issue;
  const isChosen = useIssues(({ chosen }) => chosen.some((each) => each.id === id));
  const isFull = useIssues(({ chosen }) => chosen.length >= MAX_ISSUES_PER_RUN);
  const facts = [id, labels.join(', '), ...assignees.map((name) => `@${name}`), milestone];
  return (
    <div className={`flex items-center gap-2.5 rounded-md pl-2.5 hover:bg-raised ${isCurrent ? 'bg-raised' : ''}`}>
      <input
        type="checkbox"
        aria-label={`Choose ${id}`}
        className="outline-offset-2"
        checked={isChosen}
        disabled={!isChosen && (claimedBy !== null || isFull)}
        onChange={() => toggleIssue(issue)}
      />
      <button
        type="button"
        aria-current={isCurrent}
        className="flex min-w-0 flex-1 items-center gap-2 rounded-md py-1.5 pr-2.5 text-left"
        onClick={() => useIssues.setState({ shown: id })}
      >
        <span className="min-w-0 flex-1">
          <span className="block truncate">{title}</span>
          <span className="block truncate text-xs text-dim">{facts.filter(Boolean).join(' · ')}</span>
        </span>
        {claimedBy && <Badge tone="accent">claimed</Badge>}
      </button>
    </div>
  );
}

/** Not formatted, so that it shows all that an agent would read, such as what an HTML comment hides. */
function IssueText({ issue: { id, url, title, body, claimedBy } }: { issue: ListedIssue }): ReactNode {
  const { value: comments = [], problem } = useLoaded(useCallback(() => api.issueComments({ issue: id }), [id]));
  return (
    <ScrollArea label="The issue" className="card flex min-w-0 flex-1 flex-col gap-2 px-4 py-3">
      <h2 className="text-[15px] font-semibold">{title}</h2>
      <p className="flex gap-3 text-xs">
        <WebLink url={url}>{id}</WebLink>
        {claimedBy && (
          <button type="button" className="link" onClick={() => showRun(claimedBy)}>
            Show the run that claimed it
          </button>
        )}
      </p>
      <p className={`whitespace-pre-wrap ${body ? '' : 'text-dim'}`}>{body || 'It has no description.'}</p>
      <Problem message={problem && `Its comments could not be read. ${problem}`} />
      {comments.map((comment, index) => (
        <p key={index} className="border-t pt-2 whitespace-pre-wrap">
          <span className="block text-xs font-semibold text-dim">{comment.author}</span>
          {comment.body}
        </p>
      ))}
    </ScrollArea>
  );
}
