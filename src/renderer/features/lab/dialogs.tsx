import { createElement, type ReactNode, useState } from 'react';
import type { LabUnit } from '#shared/lab';
import type { RunDetail } from '#shared/run';
import { api } from '../../app/connection.ts';
import { notify } from '../../app/notices.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { TextField } from '../../ui/form.tsx';
import { followRun } from '../run/store.ts';
import { showStarted } from '../runs/store.ts';
import type { UnitAction } from './actions.ts';
import { AgentFields } from './agent-fields.tsx';
import { newEntry, toHypothesis } from './draft.ts';
import { changeLabView, closeLabDialog } from './store.ts';

interface Props {
  detail: RunDetail;
  unit: LabUnit;
}

const DIALOGS: Record<UnitAction, (props: Props) => ReactNode> = {
  cancelHypothesis: CancelDialog,
  retryHypothesis: RetryDialog,
  forkHypothesis: HypothesisDialog,
  continueHypothesis: ContinueDialog,
  keepHypothesis: KeepDialog,
};

export function UnitDialog({ action, ...props }: Props & { action: UnitAction }): ReactNode {
  return createElement(DIALOGS[action], props);
}

/** With a `unit`, the new hypothesis is a fork of it. */
export function HypothesisDialog({ detail, unit }: { detail: RunDetail; unit?: LabUnit }): ReactNode {
  const [entry, setEntry] = useState(newEntry);
  const run = detail.run.id;
  const add = async (): Promise<void> => {
    const hypothesis = toHypothesis(entry);
    if (unit) await api.forkHypothesis({ run, hypothesis: unit.id, as: hypothesis });
    else await api.addHypothesis({ run, hypothesis });
    const { progress } = await api.getRun({ run });
    if (progress.kind === 'lab') changeLabView({ selected: progress.units.at(-1)?.id });
    followRun();
  };
  return (
    <FormDialog
      title={unit ? `Fork ${unit.id}` : 'Add a hypothesis'}
      description={`It gets a lane of its own, which starts from ${unit ? 'that lane’s work as it is now' : 'the lab’s base'}.`}
      action={unit ? 'Fork it' : 'Add it'}
      onSubmit={add}
      onClose={closeLabDialog}
    >
      <TextField
        required
        rows={3}
        label="Hypothesis"
        value={entry.text}
        onChange={(text) => setEntry({ ...entry, text })}
      />
      <div className="grid grid-cols-2 gap-3">
        <AgentFields
          fallback={unit ? `The same: ${unit.agent}` : 'The worker'}
          entry={entry}
          onChange={(changes) => setEntry({ ...entry, ...changes })}
        />
      </div>
    </FormDialog>
  );
}

function CancelDialog({ detail, unit }: Props): ReactNode {
  return (
    <FormDialog
      title={`Cancel ${unit.id}?`}
      description="Its agent ends now, and its work is saved under a ref. The lab goes on without it."
      action="Cancel the hypothesis"
      dismissal="Let it run"
      tone="danger"
      onSubmit={() => api.cancelHypothesis({ run: detail.run.id, hypothesis: unit.id })}
      onClose={closeLabDialog}
    />
  );
}

function RetryDialog({ detail, unit }: Props): ReactNode {
  const [note, setNote] = useState('');
  return (
    <FormDialog
      title={`Retry ${unit.id}`}
      description="It starts again in a new lane. The work of this attempt stays under a ref."
      action="Retry it"
      onSubmit={() => api.retryHypothesis({ run: detail.run.id, hypothesis: unit.id, note }).then(followRun)}
      onClose={closeLabDialog}
    >
      <TextField rows={3} label="Note" placeholder="Optional: what to do differently" value={note} onChange={setNote} />
    </FormDialog>
  );
}

function KeepDialog({ detail: { run }, unit }: Props): ReactNode {
  const [name, setName] = useState('');
  const keep = async (): Promise<void> => {
    const { branch } = await api.keepHypothesis({ run: run.id, hypothesis: unit.id, branch: name.trim() || undefined });
    notify(`Kept as \`${branch}\``);
  };
  return (
    <FormDialog
      title={`Keep ${unit.id} as a branch`}
      description="A new branch at its commit. Your checkout stays as it is, and merging is up to you."
      action="Keep it"
      onSubmit={keep}
      onClose={closeLabDialog}
    >
      <TextField isCode label="Branch" placeholder={`${run.branch}-${unit.id}`} value={name} onChange={setName} />
    </FormDialog>
  );
}

function ContinueDialog({ detail, unit }: Props): ReactNode {
  const [request, setRequest] = useState('');
  return (
    <FormDialog
      title={`Continue ${unit.id} as a plan`}
      description="A new run starts from its commit. The lead plans it, with this lane’s findings."
      action="Plan it"
      onSubmit={() => api.continueHypothesis({ run: detail.run.id, hypothesis: unit.id, request }).then(showStarted)}
      onClose={closeLabDialog}
    >
      <TextField
        rows={3}
        label="What is left to do?"
        placeholder="Make it ready to merge"
        value={request}
        onChange={setRequest}
      />
    </FormDialog>
  );
}
