// Who works on a run: the wait for a quota, and the user's override.
import { type ReactNode, useState } from 'react';
import { describeAssignment, ROLES } from '#shared/config';
import { hasEnded, type RunDetail } from '#shared/run';
import type { Roles } from '#shared/team';
import { describeWait } from '#shared/usage';
import { CommandButton } from '../../app/command-button.tsx';
import { useCommand } from '../../app/commands.ts';
import { api } from '../../app/connection.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useProject } from '../project/store.ts';
import { RoleFields } from './role-fields.tsx';

export function RunTeam({ detail }: { detail: RunDetail }): ReactNode {
  const { run, lanes } = detail;
  const [isChoosing, setChoosing] = useState(false);
  const waits = [...new Set(lanes.flatMap(({ wait }) => (wait ? describeWait(wait) : [])))];
  const isWaiting = waits.length > 0 && run.status === 'running';
  useCommand('changeAgents', () => setChoosing(true), run.kind !== 'direct' && run.status !== 'done');
  useCommand('tryNow', () => api.resume({ run: run.id }), isWaiting);
  return (
    <>
      {isWaiting && (
        <div className="card flex flex-wrap items-center gap-2 py-1.5 pr-1.5 pl-3">
          <output className="flex-1 basis-64">{waits.join('. ')}. The run then goes on by itself.</output>
          <CommandButton command="tryNow" />
          <CommandButton command="changeAgents" />
        </div>
      )}
      {isChoosing && <OverrideDialog detail={detail} onClose={() => setChoosing(false)} />}
    </>
  );
}

function OverrideDialog({ detail: { run, settings }, onClose }: { detail: RunDetail; onClose: () => void }): ReactNode {
  const agents = useProject(({ team }) => team.value?.agents) ?? [];
  const [overrides, setOverrides] = useState<Roles>(settings.overrides ?? {});
  const assign = async (): Promise<void> => {
    for (const role of ROLES) {
      if (JSON.stringify(overrides[role]) === JSON.stringify(settings.overrides?.[role])) continue;
      await api.assignRole({ run: run.id, role, assignment: overrides[role] ?? null });
    }
  };
  const when = hasEnded(run.status) ? 'when you carry it on' : 'from each role’s next job on';
  return (
    <FormDialog
      title="Change this run’s agents"
      description={`It holds ${when}. Another agent starts a fresh conversation on the same files.`}
      action="Change them"
      onSubmit={assign}
      onClose={onClose}
    >
      <div className="flex min-h-0 flex-col gap-3 overflow-y-auto">
        {ROLES.map((role) => {
          const own = settings.roles[role];
          return (
            own && (
              <RoleFields
                key={role}
                name={role}
                agents={agents}
                value={overrides[role]}
                byDefault={`As started: ${describeAssignment(own)}`}
                onChange={(value) => setOverrides({ ...overrides, [role]: value })}
              />
            )
          );
        })}
      </div>
    </FormDialog>
  );
}
