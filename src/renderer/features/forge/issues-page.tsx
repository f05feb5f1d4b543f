import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { describeSignIn, type SignIn, TRACKER_NAMES, TRACKERS } from '#shared/forge';
import { api } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form, Switch, TextField } from '../../ui/form.tsx';
import { Loading, Problem } from '../../ui/states.tsx';
import { Prose } from '../../ui/text.tsx';
import { IssueList } from './issue-list.tsx';
import { SignInDialog } from './sign-in-dialog.tsx';
import { chooseTracker, editFilter, type Filter, searchIssues, useIssues } from './store.ts';

const TRACKER_OPTIONS = TRACKERS.map((value) => ({ value, label: TRACKER_NAMES[value] }));

export default function IssuesPage(): ReactNode {
  const tracker = useIssues((state) => state.tracker);
  return (
    <main className="flex min-w-0 flex-1 flex-col gap-3 px-5 py-4">
      <div className="flex items-end justify-between gap-4">
        <div>
          <h1 className="text-lg font-semibold">Issues</h1>
          <p className="text-dim">Choose one or several, and start a plan or a lab from them.</p>
        </div>
        <Switch label="Tracker" options={TRACKER_OPTIONS} value={tracker} onChange={chooseTracker} />
      </div>
      <TrackerPane key={tracker} />
    </main>
  );
}

function TrackerPane(): ReactNode {
  const tracker = useIssues((state) => state.tracker);
  const [version, setVersion] = useState(0);
  const [isSigningIn, setSigningIn] = useState(false);
  const { value: signIn, problem } = useLoaded(
    useCallback(() => api.signInStatus({ tracker }), [tracker]),
    version,
  );
  const lookAgain = (): void => setVersion(version + 1);
  if (!signIn) return problem ? <Problem message={problem} /> : <Loading what={TRACKER_NAMES[tracker]} />;

  const signOut = signIn.source === 'saved' && (
    <Button onClick={() => attempt(() => api.signOut({ tracker }).then(lookAgain))}>Sign out</Button>
  );
  if (!signIn.problem) return <Browser signIn={signIn}>{signOut}</Browser>;
  // A variable's token would win over a saved one.
  const canSignIn = signIn.host && [null, 'gh', 'saved'].includes(signIn.source);
  return (
    <section aria-label="Sign-in" className="card m-auto flex max-w-lg flex-col gap-3 p-4">
      <h2 className="text-[15px] font-semibold">{TRACKER_NAMES[tracker]} is not connected</h2>
      <Prose text={signIn.problem} />
      <div className="flex gap-2">
        {canSignIn && (
          <Button tone="primary" onClick={() => setSigningIn(true)}>
            Sign in with a token
          </Button>
        )}
        <Button onClick={lookAgain}>Look again</Button>
        {signOut}
      </div>
      {isSigningIn && signIn.host && (
        <SignInDialog tracker={tracker} host={signIn.host} onDone={lookAgain} onClose={() => setSigningIn(false)} />
      )}
    </section>
  );
}

function Browser({ signIn, children }: { signIn: SignIn; children: ReactNode }): ReactNode {
  const tracker = useIssues((state) => state.tracker);
  const filter = useIssues((state) => state.filter);
  useEffect(() => void searchIssues(), []);
  const field = (key: keyof Filter, label: string, placeholder: string): ReactNode => (
    <TextField
      label={label}
      placeholder={placeholder}
      value={filter[key]}
      onChange={(text) => editFilter({ [key]: text })}
    />
  );
  return (
    <>
      <Form className="grid grid-cols-[3fr_2fr_2fr_2fr_2fr_auto] items-end gap-2" onSubmit={() => void searchIssues()}>
        {field('search', 'Words', 'In the title or the text')}
        {field('labels', 'Labels', 'bug, urgent')}
        {field('assignee', 'Assignee', 'me, or none')}
        {field('milestone', 'Milestone', 'Any')}
        {tracker === 'github' ? field('place', 'Repository', 'This one') : field('place', 'Team', 'Its key')}
        <Button type="submit" className="h-[33.5px]">
          Search
        </Button>
      </Form>
      <IssueList>
        <p className="truncate text-xs text-dim">{describeSignIn(signIn)}</p>
        {children}
      </IssueList>
    </>
  );
}
