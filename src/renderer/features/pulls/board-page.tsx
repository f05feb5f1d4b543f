import { type ReactNode, useState } from 'react';
import type { BoardRow } from '#shared/api/pulls';
import { hasEnded } from '#shared/run';
import { api } from '../../app/connection.ts';
import { useAction, useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form, TextField } from '../../ui/form.tsx';
import { Mark } from '../../ui/mark.tsx';
import { Page } from '../../ui/page.tsx';
import { Problem } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';
import { runState } from '../runs/run-state.ts';
import { showRun, showStarted, useRuns } from '../runs/store.ts';
import { FixMeter, StatusBadge } from './parts.tsx';

const LEAD =
  'Espalier sees a pull request of yours through CI and review: it fixes, replies and rebases, and never merges.';

const loadBoard = (): Promise<BoardRow[]> => api.pullBoard();
const loadOwnPulls = (): ReturnType<typeof api.ownPulls> => api.ownPulls();

export default function BoardPage(): ReactNode {
  const version = useRuns(({ runs }) =>
    runs.flatMap(({ kind, updatedAt, dossiers }) => (kind === 'pull' ? `${updatedAt} ${dossiers.length}` : [])).join(),
  );
  const { value: rows = [], problem } = useLoaded(loadBoard, version);
  const [typed, setTyped] = useState('');
  const action = useAction();
  const babysit = (pull: string | number): void => action.start(() => api.startBabysit({ pull }).then(showStarted));
  const watched = rows.filter(({ run }) => !hasEnded(run.status));

  return (
    <Page title="Pull requests" lead={LEAD}>
      <Problem message={problem} />
      <Rows title="Watched" rows={watched} />
      <Form className="flex items-end gap-2" onSubmit={() => babysit(typed)}>
        <div className="flex-1">
          <TextField label="A pull request’s number or URL" value={typed} onChange={setTyped} required />
        </div>
        <Button type="submit" tone="primary" disabled={action.isPending}>
          {action.isPending ? 'Starting…' : 'Babysit'}
        </Button>
      </Form>
      <Problem message={action.problem} />
      <Unwatched watched={watched} isPending={action.isPending} onChoose={babysit} />
      <Rows title="Ended" rows={rows.filter(({ run }) => hasEnded(run.status))} />
    </Page>
  );
}

function Rows({ title, rows }: { title: string; rows: BoardRow[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Section title={`${title} · ${rows.length}`}>
      <ul className="card p-1">
        {rows.map((row) => (
          <li key={row.run.id}>
            <Row row={row} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Row({ row }: { row: BoardRow }): ReactNode {
  const { run, parent, remaining } = row;
  const [first, ...others] = remaining;
  const left = first && first.text + (others.length > 0 ? `, and ${others.length} more` : '');
  const facts = [
    run.status === 'paused' && 'Paused',
    parent && `On #${parent.number}`,
    run.dossiers[0]?.title ?? left ?? row.branch,
  ];
  return (
    <button
      type="button"
      title={run.title}
      className="grid w-full grid-cols-[auto_1fr_auto] items-center gap-x-2 gap-y-0.5 rounded-md px-2 py-1.5 text-left hover:bg-raised"
      onClick={() => showRun(run.id)}
    >
      <Mark state={runState(run)} />
      <span className="truncate">{run.title}</span>
      <span className="flex justify-end">
        <StatusBadge status={row.status} />
      </span>
      <span className="col-start-2 truncate text-xs text-dim">{facts.filter(Boolean).join(' · ')}</span>
      <span className="flex justify-end">
        <FixMeter pull={row} />
      </span>
    </button>
  );
}

function Unwatched(props: { watched: BoardRow[]; isPending: boolean; onChoose: (pull: number) => void }): ReactNode {
  const { watched, isPending, onChoose } = props;
  const { value, problem } = useLoaded(loadOwnPulls);
  const pulls = value?.filter(({ number }) => !watched.some((row) => row.number === number));
  const none = value ? 'None that is not watched already.' : 'Asking GitHub…';
  return (
    <Section title="Your other open pull requests">
      {!pulls?.length && (
        <p className="text-dim">
          <Prose text={problem ?? none} />
        </p>
      )}
      {pulls?.map(({ number, title }) => (
        <p key={number} className="flex items-center justify-between gap-3">
          <span title={title} className="truncate">
            #{number} {title}
          </span>
          <Button aria-label={`Babysit #${number}`} disabled={isPending} onClick={() => onChoose(number)}>
            Babysit
          </Button>
        </p>
      ))}
    </Section>
  );
}
