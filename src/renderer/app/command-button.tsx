import type { ReactNode } from 'react';
import { type CommandId, COMMANDS } from '#shared/commands';
import { Button, type Tone } from '../ui/button.tsx';
import { runCommand, shortcut, useHandlers } from './commands.ts';

/** Shown only while its command can be used. */
export function CommandButton({ command, tone }: { command: CommandId; tone?: Tone }): ReactNode {
  const isAvailable = useHandlers((handlers) => handlers[command] !== undefined);
  if (!isAvailable) return null;
  return (
    <Button tone={tone} title={shortcut(command)} onClick={() => runCommand(command)}>
      {COMMANDS[command].label}
    </Button>
  );
}

export function Shortcut({ command }: { command: CommandId }): ReactNode {
  return (
    <kbd aria-hidden className="shrink-0 font-sans text-[11px] font-normal text-dim">
      {shortcut(command)}
    </kbd>
  );
}
