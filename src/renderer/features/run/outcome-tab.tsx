import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outcome } from '#shared/progress';
import type { RunDetail } from '#shared/run';
import { count, duration } from '#shared/text';
import { CommandButton } from '../../app/command-button.tsx';
import { runCommand } from '../../app/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { Mark, type State } from '../../ui/mark.tsx';
import { Problem } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';
import { FileCounts } from '../changes/file-counts.tsx';
import { useChanges } from '../changes/use-changes.ts';
import { changeView, showChanges } from './store.ts';

const MAX_FILES = 10;

export function OutcomeTab({ detail, outcome }: { detail: RunDetail; outcome: Outcome }): ReactNode {
  const { run, progress, usage } = detail;
  return (
    <div className="grid items-start gap-x-8 gap-y-5 py-1 @3xl:grid-cols-2">
      <div className="col-span-full flex flex-wrap gap-1.5">
        <CommandButton command="tryIt" tone="primary" />
        <CommandButton command="askForChanges" />
        <CommandButton command="openInEditor" />
        <CommandButton command="openShell" />
        <span className="flex-1" />
        <CommandButton command="discard" />
      </div>
      <div className="flex min-w-0 flex-col gap-5">
        {progress.tip !== run.base && (
          <Section title="Branch">
            <p className="card flex items-center justify-between gap-2 py-1.5 pr-1.5 pl-3">
              <code className="flex-1">{run.branch}</code>
              <button type="button" className="link text-xs" onClick={() => runCommand('copyCheckout')}>
                Copy the checkout command
              </button>
              <IconButton label="Copy the branch name" icon={Copy} onClick={() => runCommand('copyBranch')} />
            </p>
          </Section>
        )}
        <Section title="What changed">
          {run.status === 'done' && progress.kind === 'plan' && progress.plan?.summary && (
            <Prose text={progress.plan.summary} />
          )}
          <ChangedFiles detail={detail} />
        </Section>
      </div>
      <div className="flex min-w-0 flex-col gap-5">
        <Claims title="Left for you" state="queued" claims={outcome.leftForYou} none="Nothing." />
        <Claims title="Verified" state="passed" claims={outcome.verified} none="Nothing." />
        <Claims
          title="Not verified"
          state="not finished"
          claims={outcome.notVerified}
          none="Nothing that Espalier knows of."
        />
        {progress.kind === 'plan' && (
          <p className="text-xs text-dim">
            {count(usage.jobs, 'agent job')} took {duration(usage.agentSeconds)}, and the checks{' '}
            {duration(usage.checkSeconds)}.{' '}
            <button type="button" className="link" onClick={() => changeView({ tab: 'Gates' })}>
              See every check and decision
            </button>
          </p>
        )}
      </div>
    </div>
  );
}

export function Claims(props: { title: string; state: State; claims: string[]; none: string }): ReactNode {
  const { title, state, claims, none } = props;
  return (
    <Section title={title}>
      {claims.length === 0 && <p className="text-dim">{none}</p>}
      {claims.map((claim, index) => (
        <p key={index} className="flex gap-2">
          <Mark state={state} />
          <Prose text={claim} />
        </p>
      ))}
    </Section>
  );
}

function ChangedFiles({ detail }: { detail: RunDetail }): ReactNode {
  const { value: files, problem } = useChanges(detail, null);
  if (!files) return <Problem message={problem} />;
  if (files.length === 0) return <p className="text-dim">No file changed.</p>;
  return (
    <div className="card p-1">
      {files.slice(0, MAX_FILES).map((file) => (
        <button
          key={file.path}
          type="button"
          className="flex w-full justify-between gap-3 rounded-md px-2 py-1 hover:bg-raised"
          onClick={() => showChanges(null, file.path)}
        >
          <code className="truncate">{file.path}</code>
          <FileCounts file={file} />
        </button>
      ))}
      {files.length > MAX_FILES && (
        <button type="button" className="link mx-2 my-1" onClick={() => showChanges(null)}>
          All {files.length} files
        </button>
      )}
    </div>
  );
}
