import type { ReactNode } from 'react';
import type { Settings } from '#shared/config';
import { MAX_RUNS, MIN_RUNS } from '#shared/lab';
import { SelectField, Switch, TextField } from '../../ui/form.tsx';
import { editLab, formatTimeout, type LabDraft, useLabDraft, usesAgents } from './draft.ts';
import { EntryList } from './entry-list.tsx';

const SOURCES: { value: LabDraft['source']; label: string }[] = [
  { value: 'written', label: 'I write them' },
  { value: 'lead', label: 'The lead proposes them' },
  { value: 'agents', label: 'One task, several agents' },
];

const GOALS: { value: LabDraft['goal']; label: string }[] = [
  { value: 'min', label: 'Lower is better' },
  { value: 'max', label: 'Higher is better' },
];

export function LabFields({ settings }: { settings: Settings }): ReactNode {
  const draft = useLabDraft();
  const { source } = draft;
  const approver = settings.autonomy === 'autonomous' ? 'The adviser or you approve' : 'You approve';
  const hints = {
    written: undefined,
    lead: `The lead reads the code and proposes distinct ideas. ${approver} them before any starts.`,
    agents: 'Each agent, or each model of one, does the same task in a lane of its own.',
  };
  return (
    <>
      <TextField
        required
        rows={2}
        label={source === 'agents' ? 'Task' : 'Question'}
        placeholder={source === 'agents' ? 'Make search faster' : 'Why is search slow?'}
        value={draft.question}
        onChange={(question) => editLab({ question })}
      />
      <div className="flex flex-col gap-2">
        <Switch
          label="Hypotheses"
          hint={hints[source]}
          options={SOURCES}
          value={source}
          onChange={(chosen) => editLab({ source: chosen })}
        />
        {source === 'written' && <EntryList list="hypotheses" />}
        {source === 'written' && draft.isCrossed && (
          <p className="text-xs text-dim">Each of these agents tries every hypothesis that names none:</p>
        )}
        {usesAgents(draft) && <EntryList list="agents" />}
      </div>
      <MetricFields draft={draft} />
      <div className="grid grid-cols-[1fr_9rem] gap-3">
        <TextField
          isCode
          rows={1}
          label="Protected files"
          placeholder="test/**"
          hint="One path or glob on each line. A lane that changes one, such as the benchmark, is not ranked."
          value={draft.protect}
          onChange={(protect) => editLab({ protect })}
        />
        <TextField
          label="Timeout"
          placeholder={formatTimeout(settings.timeouts.job)}
          hint="For an agent’s turn."
          value={draft.timeout}
          onChange={(timeout) => editLab({ timeout })}
        />
      </div>
    </>
  );
}

function MetricFields({ draft: { source, command, goal, runs, name, unit } }: { draft: LabDraft }): ReactNode {
  const without = source === 'lead' ? 'the lead may propose one' : 'the adviser judges the lanes';
  return (
    <div className="flex flex-col gap-2">
      <TextField
        isCode
        label="Metric command"
        placeholder="node bench.js"
        hint={`Its last line of output is the number. Espalier runs it on every lane. Without one, ${without}.`}
        value={command}
        onChange={(typed) => editLab({ command: typed })}
      />
      {command.trim() && (
        <div className="grid grid-cols-[2fr_1.3fr_2fr_1fr] gap-3">
          <SelectField label="Goal" options={GOALS} value={goal} onChange={(chosen) => editLab({ goal: chosen })} />
          <TextField
            label={`Runs (${MIN_RUNS} to ${MAX_RUNS})`}
            value={runs}
            onChange={(typed) => editLab({ runs: typed })}
          />
          <TextField label="Name" placeholder="Optional" value={name} onChange={(typed) => editLab({ name: typed })} />
          <TextField label="Unit" placeholder="Optional" value={unit} onChange={(typed) => editLab({ unit: typed })} />
        </div>
      )}
    </div>
  );
}
