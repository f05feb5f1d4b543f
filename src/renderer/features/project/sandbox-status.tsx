import type { ReactNode } from 'react';
import { Mark } from '../../ui/mark.tsx';
import { showPage } from '../runs/store.ts';
import { UsageStatus } from '../usage/usage-status.tsx';
import { useProject } from './store.ts';

/** Always on screen, because it decides whether it is safe to leave. */
export function SandboxStatus(): ReactNode {
  const sandbox = useProject(({ settings }) => settings.value?.sandbox);
  return (
    <footer className="flex h-6.5 shrink-0 items-center border-t bg-panel px-2 text-xs text-dim">
      {sandbox && (
        <button
          type="button"
          className="flex items-center gap-1.5 truncate rounded px-1.5 hover:bg-raised"
          onClick={() => showPage({ kind: 'sandbox' })}
        >
          <Mark state={sandbox.on ? 'passed' : 'failed'} />
          {sandbox.on
            ? 'Sandbox on'
            : 'No sandbox: agents have all of your access, and keep their own permission prompts'}
        </button>
      )}
      <UsageStatus />
    </footer>
  );
}
