import type { ReactNode } from 'react';
import type { ProjectRef } from '#shared/desktop';
import { desktop } from '../../app/connection.ts';
import { useAction, useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Problem } from '../../ui/states.tsx';
import { Badge, Section } from '../../ui/text.tsx';

export async function chooseProject(): Promise<void> {
  const folder = await desktop.chooseFolder('Open a git repository');
  if (folder) await desktop.openProject(folder);
}

function loadRecent(): Promise<ProjectRef[]> {
  return desktop.recentProjects();
}

export function Welcome({ problem }: { problem: string | null }): ReactNode {
  const { value: recent = [] } = useLoaded(loadRecent);
  const opening = useAction();
  return (
    <main className="flex h-screen overflow-y-auto">
      <div className="m-auto flex w-xl flex-col gap-6 p-6">
        <div>
          <h1 className="mb-1 text-2xl font-semibold">Espalier</h1>
          <p className="text-sm text-dim">
            Describe the work, approve a plan and leave. Coding agents work side by side in git worktrees. You come back
            to a branch that passed your checks, or to one decision with its evidence.
          </p>
        </div>
        <Problem message={opening.problem ?? problem} />
        <div className="flex flex-col gap-2">
          <div className="flex items-center gap-2">
            <Button tone="primary" disabled={opening.isPending} onClick={() => opening.start(chooseProject)}>
              Open a project
            </Button>
            <Button disabled={opening.isPending} onClick={() => opening.start(() => desktop.openDemo())}>
              Try the demo
            </Button>
            <Button disabled={opening.isPending} onClick={() => opening.start(() => desktop.openDemoLab())}>
              Try the demo’s lab
            </Button>
            {opening.isPending && <span className="text-dim">Opening…</span>}
          </div>
          <p className="text-xs text-dim">
            A project is a git repository. The demo makes a sample one with a scripted agent, and needs no account. Its
            lab races ideas for a speed-up, and measures which one wins.
          </p>
        </div>
        {recent.length > 0 && (
          <Section title="Recent projects">
            <ul className="card p-1">
              {recent.map(({ root, name, isDemo }) => (
                <li key={root}>
                  <button
                    type="button"
                    className="flex w-full items-baseline gap-3 rounded-md px-2.5 py-1.5 hover:bg-raised"
                    onClick={() => opening.start(() => desktop.openProject(root))}
                  >
                    <span className="max-w-1/2 shrink-0 truncate font-medium">{name}</span>
                    {isDemo ? <Badge>Demo</Badge> : <span className="truncate text-xs text-dim">{root}</span>}
                  </button>
                </li>
              ))}
            </ul>
          </Section>
        )}
      </div>
    </main>
  );
}
