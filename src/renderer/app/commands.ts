// A command can be used while a view that carries it out is on screen.
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import { COMMAND_IDS, type CommandId, COMMANDS, shortcutOf } from '#shared/commands';
import { desktop, events } from './connection.ts';
import { attempt } from './notices.tsx';

const IS_MAC: boolean = navigator.userAgent.includes('Macintosh');

export const useHandlers = create<Partial<Record<CommandId, () => unknown>>>(() => ({}));

export function useCommand(id: CommandId, handler: () => unknown, enabled: boolean = true): void {
  const carryOut = useEffectEvent(handler);
  useEffect(() => {
    if (!enabled) return undefined;
    useHandlers.setState({ [id]: () => carryOut() });
    return () => useHandlers.setState({ [id]: undefined });
  }, [id, enabled]);
}

export function runCommand(id: CommandId): void {
  attempt(() => useHandlers.getState()[id]?.());
}

export function shortcut(id: CommandId): string | undefined {
  return shortcutOf(id, IS_MAC)?.replace('Cmd+', '⌘');
}

export function listenForCommands(): void {
  events.commandChosen = runOutsideDialog;
  // Captured, so that a terminal never sees a shortcut.
  window.addEventListener('keydown', onKeyDown, { capture: true });

  let pending = 0;
  useHandlers.subscribe((handlers) => {
    clearTimeout(pending);
    pending = window.setTimeout(() => void desktop.enableCommands(COMMAND_IDS.filter((id) => handlers[id])));
  });
}

/** Whether a key was pressed as a shortcut. Its position counts on a keyboard that has no Latin letters. */
export function isChord(event: KeyboardEvent, key: string): boolean {
  const { ctrlKey, shiftKey, metaKey, altKey, isComposing } = event;
  const isHeld = IS_MAC ? metaKey && !ctrlKey && !shiftKey : ctrlKey && shiftKey && !metaKey;
  const pressed = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '');
  return isHeld && !altKey && !isComposing && pressed.toLowerCase() === key.toLowerCase();
}

function onKeyDown(event: KeyboardEvent): void {
  const id = COMMAND_IDS.find((each) => COMMANDS[each].key && isChord(event, COMMANDS[each].key));
  if (!id) return;
  event.preventDefault();
  event.stopPropagation();
  // A held key must not answer one dossier after another.
  if (!event.repeat) runOutsideDialog(id);
}

/** What lies behind a dialog is out of reach, for keys as for the pointer. */
function runOutsideDialog(id: CommandId): void {
  if (id === 'quit' || id === 'closeWindow' || !document.querySelector('[role=dialog]')) runCommand(id);
}
