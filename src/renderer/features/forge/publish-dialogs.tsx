import { type ReactNode, useCallback, useState } from 'react';
import { describePushed, type Publication, type PublishedBranch } from '#shared/forge';
import { count, someOf } from '#shared/text';
import { api } from '../../app/connection.ts';
import { notify } from '../../app/notices.tsx';
import { useLoaded } from '../../ui/async.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { SelectField, TextField } from '../../ui/form.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Loading, Problem } from '../../ui/states.tsx';
import { Prose } from '../../ui/text.tsx';
import { useProject } from '../project/store.ts';
import { Checkbox } from './parts.tsx';

interface Props {
  run: string;
  publication: Publication;
  onClose: () => void;
}

/** Whatever is empty takes its default. */
type Destination = Record<'task' | 'remote' | 'branch', string>;

export function PushDialog({ run, publication, onClose }: Props): ReactNode {
  const [destination, setDestination] = useState(() => firstDestination(publication.branches));
  const [includeBase, setIncludeBase] = useState(false);
  const push = async (): Promise<void> =>
    notify(describePushed(await api.pushBranch({ run, includeBase, ...given(destination) })));
  return (
    <FormDialog
      title="Push branch"
      description="Only this branch is pushed, and never over someone else’s commits."
      action="Push"
      onSubmit={push}
      onClose={onClose}
    >
      <DestinationFields publication={publication} value={destination} onChange={setDestination} />
      {publication.isOnSnapshot && (
        <Checkbox required isChecked={includeBase} onChange={setIncludeBase}>
          Also publish the uncommitted files that the run started from
        </Checkbox>
      )}
    </FormDialog>
  );
}

export function PullDialog({ run, publication, onClose }: Props): ReactNode {
  const [destination, setDestination] = useState(() => firstDestination(publication.branches));
  const [base, setBase] = useState('');
  const [title, setTitle] = useState<string | null>(null);
  const [draft, setDraft] = useState(false);
  const [includeBase, setIncludeBase] = useState(false);
  const { task, remote } = destination;
  const load = useCallback(() => api.previewPull({ run, ...given({ task, remote, base }) }), [run, task, remote, base]);
  const { value: preview, problem } = useLoaded(load);
  const local = useProject(({ checkout }) => checkout.value?.branches) ?? [];
  const bases = [...new Set([base || (preview?.base ?? ''), ...local])];

  const open = async (): Promise<void> => {
    const pull = await api.openPull({
      run,
      draft,
      includeBase,
      ...given({ ...destination, base, title: title ?? '' }),
    });
    const state = pull.created ? 'Opened pull request' : 'This run has the pull request';
    notify(`${state} #${pull.number}. ${pull.note ?? ''}`);
  };
  return (
    <FormDialog
      title={preview ? `Open a pull request in ${preview.repo}` : 'Open a pull request'}
      description="Espalier pushes the branch and opens it, with the report as its text. Only a person merges it."
      action="Push and open"
      onSubmit={open}
      onClose={onClose}
    >
      <Problem message={problem} />
      {!preview && !problem && <Loading what="the repository" />}
      {preview && <TextField required label="Title" value={title ?? preview.title} onChange={setTitle} />}
      <DestinationFields
        publication={publication}
        usualRemote={preview?.remote}
        value={destination}
        onChange={setDestination}
      >
        <SelectField
          label="Into"
          options={bases.map((name) => ({ value: name, label: name }))}
          value={bases[0] ?? ''}
          onChange={setBase}
        />
      </DestinationFields>
      {preview && (
        <>
          <ScrollArea
            label="Its text"
            className="card max-h-56 min-h-20 px-3 py-2 font-mono text-xs whitespace-pre-wrap"
          >
            {preview.body}
          </ScrollArea>
          {preview.notes.map((note) => (
            <Prose key={note} text={note} />
          ))}
          {preview.baseCommits.total > 0 && (
            <Checkbox required isChecked={includeBase} onChange={setIncludeBase}>
              Also publish {count(preview.baseCommits.total, 'commit')} that the run started from, and that{' '}
              {preview.base} lacks: {someOf(preview.baseCommits.subjects, 2)}
            </Checkbox>
          )}
          <Checkbox isChecked={draft} onChange={setDraft}>
            Open it as a draft
          </Checkbox>
        </>
      )}
    </FormDialog>
  );
}

interface FieldsProps {
  publication: Publication;
  usualRemote?: string;
  value: Destination;
  onChange: (value: Destination) => void;
  children?: ReactNode;
}

function DestinationFields({
  publication: { branches, remotes },
  usualRemote,
  value,
  onChange,
  children,
}: FieldsProps): ReactNode {
  const remote = value.remote || (usualRemote ?? remotes[0] ?? '');
  return (
    <div className="grid auto-cols-fr grid-flow-col gap-2">
      {branches.length > 1 && (
        <SelectField
          label="Hypothesis"
          options={branches.map(({ task }) => ({ value: task ?? '', label: task ?? '' }))}
          value={value.task}
          onChange={(task) => onChange(firstDestination(branches.filter((each) => each.task === task)))}
        />
      )}
      <SelectField
        label="Remote"
        options={remotes.map((name) => ({ value: name, label: name }))}
        value={remote}
        onChange={(chosen) => onChange({ ...value, remote: chosen })}
      />
      <div className="col-span-2">
        <TextField
          isCode
          required
          label="Branch there"
          value={value.branch}
          onChange={(branch) => onChange({ ...value, branch })}
        />
      </div>
      {children}
    </div>
  );
}

function firstDestination(branches: PublishedBranch[]): Destination {
  const first = branches.find(({ pull }) => !pull) ?? branches[0];
  return { task: first?.task ?? '', remote: first?.pushedTo ?? '', branch: first?.branch ?? '' };
}

function given<Key extends string>(fields: Record<Key, string>): Partial<Record<Key, string>> {
  return Object.fromEntries(Object.entries<string>(fields).filter(([, text]) => text.trim())) as Partial<
    Record<Key, string>
  >;
}
