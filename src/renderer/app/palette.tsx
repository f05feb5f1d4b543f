import { Command } from 'cmdk';
import { type ReactNode, useEffect, useState } from 'react';
import { COMMAND_IDS, COMMANDS } from '#shared/commands';
import { runState } from '../features/runs/run-state.ts';
import { showRun, useRuns } from '../features/runs/store.ts';
import { Mark } from '../ui/mark.tsx';
import { Shortcut } from './command-button.tsx';
import { runCommand, useHandlers } from './commands.ts';

const MAX_RUNS = 20;
const ITEM = 'flex cursor-default items-center gap-2.5 rounded-md px-2.5 py-1.5 data-[selected=true]:bg-raised';
const GROUP = '*:first:px-2.5 *:first:py-1.5 *:first:text-xs *:first:text-dim';

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [search, setSearch] = useState('');
  const handlers = useHandlers();
  const allRuns = useRuns((state) => state.runs);

  const [opener] = useState(() => document.activeElement);
  // The focus goes back to where it was, unless the command has moved it.
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );

  const words = search.toLowerCase().split(' ');
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const commands = COMMAND_IDS.filter((id) => id !== 'palette' && handlers[id] && matches(COMMANDS[id].label));
  const runs = allRuns.filter(({ title, branch }) => matches(`${title} ${branch}`)).slice(0, MAX_RUNS);
  const choose = (action: () => void): void => {
    onClose();
    action();
  };

  return (
    <Command.Dialog
      open
      loop
      onOpenChange={onClose}
      shouldFilter={false}
      label={COMMANDS.palette.label}
      overlayClassName="fixed inset-0 z-30 bg-shade"
      contentClassName="card fixed top-20 left-1/2 z-40 w-xl -translate-x-1/2 shadow-2xl"
    >
      <Command.Input
        value={search}
        onValueChange={setSearch}
        placeholder="Type a command, or the title of a run"
        className="w-full border-b px-4 py-3 outline-none"
      />
      <Command.List className="max-h-[60vh] overflow-y-auto p-1.5">
        <Command.Empty className="p-3 text-dim">No command or run matches.</Command.Empty>
        {commands.length > 0 && (
          <Command.Group heading="Commands" className={GROUP}>
            {commands.map((id) => (
              <Command.Item key={id} value={id} className={ITEM} onSelect={() => choose(() => runCommand(id))}>
                <span className="flex-1">{COMMANDS[id].label}</span>
                <Shortcut command={id} />
              </Command.Item>
            ))}
          </Command.Group>
        )}
        {runs.length > 0 && (
          <Command.Group heading="Runs" className={GROUP}>
            {runs.map((run) => (
              <Command.Item key={run.id} value={run.id} className={ITEM} onSelect={() => choose(() => showRun(run.id))}>
                <Mark state={runState(run)} />
                <span className="truncate">{run.title}</span>
              </Command.Item>
            ))}
          </Command.Group>
        )}
      </Command.List>
    </Command.Dialog>
  );
}
