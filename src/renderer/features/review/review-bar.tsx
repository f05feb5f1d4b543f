import type { ReactNode } from 'react';
import { count } from '#shared/text';
import { CommandButton } from '../../app/command-button.tsx';
import { runCommand, useHandlers } from '../../app/commands.ts';
import { Button } from '../../ui/button.tsx';
import { useComments } from './comments.ts';

export function ReviewBar({ run }: { run: string }): ReactNode {
  const unsent = useComments(run).length;
  const canAsk = useHandlers((handlers) => handlers.askForChanges !== undefined);
  return (
    <>
      <CommandButton command="tryIt" />
      <CommandButton command="openInEditor" />
      <CommandButton command="openShell" />
      {canAsk && unsent > 0 ? (
        <Button tone="primary" onClick={() => runCommand('askForChanges')}>
          Send {count(unsent, 'comment')}
        </Button>
      ) : (
        <CommandButton command="askForChanges" />
      )}
    </>
  );
}
