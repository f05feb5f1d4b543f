import { type ReactNode, useState } from 'react';
import type { Tracker } from '#shared/forge';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Problem } from '../../ui/states.tsx';

const NEEDS: Record<Tracker, string> = {
  github: 'A classic token with the repo scope. To push changes to workflows, it needs workflow too.',
  linear: 'A personal API key. Read access is enough.',
};

const readKeychainProblem = (): Promise<string | null> => api.keychainProblem();

interface Props {
  tracker: Tracker;
  host: string;
  onDone: () => void;
  onClose: () => void;
}

export function SignInDialog({ tracker, host, onDone, onClose }: Props): ReactNode {
  const [token, setToken] = useState('');
  const { value: problem } = useLoaded(readKeychainProblem);
  return (
    <FormDialog
      title={`Sign in to ${host}`}
      description={`The token is sent only to ${host}, and is stored encrypted by your system’s keychain.`}
      action={problem ? 'Close' : 'Sign in'}
      onSubmit={async () => problem || api.signIn({ tracker, host, token }).then(onDone)}
      onClose={onClose}
    >
      {problem ? (
        <Problem message={`No token can be saved: ${problem}.`} />
      ) : (
        <>
          <label className="flex flex-col gap-1 text-xs font-semibold text-dim">
            Token
            <input
              required
              type="password"
              className="control text-text"
              value={token}
              onChange={({ target }) => setToken(target.value)}
            />
          </label>
          <p className="text-xs text-dim">{NEEDS[tracker]}</p>
        </>
      )}
    </FormDialog>
  );
}
