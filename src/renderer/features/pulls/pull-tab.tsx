import { type ReactNode, useState } from 'react';
import type { PullEvent, PullProgress, Remaining } from '#shared/pull';
import { hasEnded, type RunDetail } from '#shared/run';
import { shortSha } from '#shared/text';
import { CommandButton } from '../../app/command-button.tsx';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Mark, type State } from '../../ui/mark.tsx';
import { Problem } from '../../ui/states.tsx';
import { Section } from '../../ui/text.tsx';
import { Age } from '../../ui/time.tsx';
import { WebLink } from '../forge/parts.tsx';
import { changeView } from '../run/store.ts';
import { showStarted } from '../runs/store.ts';
import { FixMeter, StatusBadge } from './parts.tsx';

const EVENTS_AT_A_TIME = 50;
const MARKS: Record<Remaining['kind'], State> = {
  failure: 'failed',
  review: 'queued',
  branch: 'failed',
  waiting: 'working',
};

export function PullTab({ detail, pull }: { detail: RunDetail; pull: PullProgress }): ReactNode {
  const isOver = hasEnded(detail.run.status);
  const isWorking = detail.lanes.some(({ busy }) => busy);
  const isCapped = pull.status === 'blocked' && pull.fixes >= pull.maxFixes && detail.run.dossiers.length === 0;
  const mayRestart = isOver ? pull.status !== 'merged' : isCapped;
  const { start, isPending, problem } = useAction();
  const startAfresh = async (): Promise<void> => {
    if (!isOver) await api.stop({ run: detail.run.id });
    showStarted(await api.startBabysit({ pull: pull.number }));
  };
  return (
    <div className="grid items-start gap-x-8 gap-y-5 py-1 @3xl:grid-cols-2">
      <div className="card col-span-full flex flex-col gap-1.5 px-3 py-2">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <StatusBadge status={pull.status} />
          <FixMeter pull={pull} />
          <span className="flex-1" />
          {pull.parent && <WebLink url={pull.parent.url}>Stacked on #{pull.parent.number}</WebLink>}
          <WebLink url={pull.url}>Open #{pull.number} on GitHub</WebLink>
        </div>
        <p className="text-xs text-dim">
          <code>{pull.branch}</code> at <code>{shortSha(pull.tip)}</code>, into <code>{pull.baseBranch}</code>.{' '}
          {isOver ? 'No longer watched.' : `Watched until it is ${pull.until}.`} Espalier never merges.{' '}
          {isWorking && (
            <button type="button" className="link" onClick={() => changeView({ tab: 'Lanes' })}>
              Watch the work
            </button>
          )}
        </p>
      </div>
      <div className="flex min-w-0 flex-col items-start gap-5">
        <Section title="What remains">
          {pull.remaining.length === 0 && <p className="text-dim">{describeNothing(pull)}</p>}
          {pull.remaining.map(({ kind, text, url }, index) => (
            <p key={index} className="flex gap-2">
              <Mark state={MARKS[kind]} />
              <span className="min-w-0">
                {text} <ViewLink url={url} about={text} />
              </span>
            </p>
          ))}
        </Section>
        <div className="flex gap-1.5">
          {mayRestart && (
            <Button disabled={isPending} onClick={() => start(startAfresh)}>
              Start a new cycle
            </Button>
          )}
          {isOver && <CommandButton command="discard" />}
        </div>
        <Problem message={problem} />
      </div>
      <History events={pull.events} />
    </div>
  );
}

function describeNothing({ status }: PullProgress): string {
  if (status === 'open') return 'Reading the pull request…';
  return status === 'ready' ? 'Nothing. Its checks pass, and no thread is open.' : 'Nothing.';
}

function History({ events }: { events: PullEvent[] }): ReactNode {
  const [shown, setShown] = useState(EVENTS_AT_A_TIME);
  return (
    <Section title="Who did what">
      {events.length === 0 && <p className="text-dim">Nothing yet.</p>}
      {events
        .slice(-shown)
        .toReversed()
        .map(({ who, did, url, at }, index) => (
          <p key={events.length - index} className="flex items-baseline justify-between gap-3">
            <span className="min-w-0">
              <span className="font-medium">{who}</span> {did} <ViewLink url={url} about={`${who} ${did}`} />
            </span>
            <Age since={at} />
          </p>
        ))}
      {events.length > shown && (
        <button type="button" className="link self-start" onClick={() => setShown(shown + EVENTS_AT_A_TIME)}>
          Show earlier
        </button>
      )}
    </Section>
  );
}

function ViewLink({ url, about }: { url: string | null; about: string }): ReactNode {
  if (!url) return null;
  return (
    <WebLink url={url}>
      <span className="relative text-xs">
        View<span className="sr-only">: {about}</span>
      </span>
    </WebLink>
  );
}
