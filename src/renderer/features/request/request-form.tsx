import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Checkout, SettingsView } from '#shared/api';
import type { Autonomy } from '#shared/config';
import { type AgentView, describeStops } from '#shared/team';
import { CommandButton, Shortcut } from '../../app/command-button.tsx';
import { useCommand } from '../../app/commands.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form, SelectField, Switch, TextField } from '../../ui/form.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Problem } from '../../ui/states.tsx';
import { LabFields } from '../lab/lab-fields.tsx';
import { lookForAgents, useProject } from '../project/store.ts';
import { agentOptions } from '../team/role-fields.tsx';
import { BaseField } from './base-field.tsx';
import { ReadingView } from './reading-view.tsx';
import { ACTIONS, choiceOf, editRequest, useReading } from './reading.ts';
import { type Draft, editDraft, useDraft } from './store.ts';
import { confirm, submit, type Unconfirmed } from './submit.ts';
import { budgetOf, TeamFields } from './team-fields.tsx';

const MODES: { value: Draft['mode']; label: string; hint: string; action: string }[] = [
  {
    value: 'plan',
    label: 'Plan and run',
    hint: 'A lead agent plans tasks, workers do them side by side, and Espalier checks the result.',
    action: 'Plan it',
  },
  {
    value: 'lab',
    label: 'Race hypotheses',
    hint: 'A lab: agents try one idea each, and Espalier measures which one wins.',
    action: 'Start the lab',
  },
  {
    value: 'direct',
    label: 'Drive it yourself',
    hint: 'An agent or a shell in a worktree of its own. Nothing is planned or checked.',
    action: 'Open the terminal',
  },
];

const AUTONOMY: { value: Autonomy; label: string }[] = [
  { value: 'manual', label: 'Manual' },
  { value: 'gated', label: 'Gated' },
  { value: 'autonomous', label: 'Autonomous' },
];

export function RequestForm({ checkout, view }: { checkout: Checkout; view: SettingsView }): ReactNode {
  const draft = useDraft();
  const form = useRef<HTMLFormElement>(null);
  const starting = useAction();
  const autonomy = draft.autonomy ?? view.settings.autonomy;
  const budget = budgetOf(draft, view.settings.budget);
  const isPlan = draft.mode === 'plan';
  const mode = MODES.find(({ value }) => value === draft.mode);
  const team = useProject((state) => state.team.value);
  const [unconfirmed, setUnconfirmed] = useState<Unconfirmed>();
  const typed = useReading();
  const reading = isPlan ? typed : undefined;
  const deed = reading && choiceOf(reading, draft)?.deed.type;
  const startsRun = !reading || deed === 'plan' || deed === 'lab';
  const hasTeam = draft.mode !== 'direct' && startsRun;
  const lacksAgent = hasTeam && team?.team === null;
  useCommand('submit', () => form.current?.requestSubmit(), !lacksAgent);
  useEffect(() => form.current?.querySelector('textarea')?.focus(), []);

  return (
    <>
      <Form
        ref={form}
        className="flex flex-col gap-5"
        onSubmit={() => starting.start(() => submit({ draft, shown: reading, autonomy, budget }).then(setUnconfirmed))}
      >
        <Switch
          label="Kind of run"
          hint={mode?.hint}
          options={MODES}
          value={draft.mode}
          onChange={(chosen) => editDraft({ mode: chosen })}
        />
        <Problem message={lacksAgent ? team.problem : null}>
          <div className="flex gap-2">
            <CommandButton command="openDemo" />
            <CommandButton command="agents" />
            <Button onClick={() => void lookForAgents({ again: true })}>Look again</Button>
          </div>
        </Problem>
        {isPlan && (
          <TextField
            required
            rows={5}
            label="What should be done?"
            placeholder="Describe the change, and how you would know that it works"
            value={draft.request}
            onChange={editRequest}
          />
        )}
        {reading && <ReadingView reading={reading} />}
        {draft.mode === 'lab' && <LabFields settings={view.settings} />}
        {draft.mode === 'direct' && <DirectFields draft={draft} agents={team?.agents} />}
        {startsRun && <BaseField checkout={checkout} />}
        {isPlan && startsRun && (
          <Switch
            label="Autonomy"
            hint={team && describeStops(autonomy, team, view.sandbox.on)}
            options={AUTONOMY}
            value={autonomy}
            onChange={(chosen) => editDraft({ autonomy: chosen })}
          />
        )}
        {hasTeam && !lacksAgent && <TeamFields view={team} standing={view.settings.budget} />}
        <div className="sticky -bottom-0.5 flex flex-wrap items-center gap-3 border-t bg-page py-3">
          {starting.problem && (
            <div className="w-full">
              <Problem message={starting.problem} />
            </div>
          )}
          <Button
            type="submit"
            tone="primary"
            disabled={starting.isPending || lacksAgent || reading?.choices.length === 0}
          >
            {reading ? (deed ? ACTIONS[deed] : 'Nothing to start') : mode?.action}
          </Button>
          <Shortcut command="submit" />
          <span className="flex-1" />
          {draft.mode === 'lab' && <CommandButton command="openLabFile" />}
        </div>
      </Form>
      {unconfirmed && (
        <FormDialog
          title="Confirm the override"
          description={unconfirmed.weakens}
          action="Confirm"
          onSubmit={() => confirm(unconfirmed)}
          onClose={() => setUnconfirmed(undefined)}
        />
      )}
    </>
  );
}

function DirectFields({ draft, agents }: { draft: Draft; agents?: AgentView[] }): ReactNode {
  return (
    <div className="grid grid-cols-[1fr_2fr] gap-3">
      <SelectField
        label="Program"
        options={[{ value: '', label: 'Shell' }, ...agentOptions(agents)]}
        value={draft.agent}
        onChange={(agent) => editDraft({ agent })}
      />
      <TextField
        label="Title"
        placeholder="Optional: names the branch and the commit"
        value={draft.title}
        onChange={(title) => editDraft({ title })}
      />
    </div>
  );
}
