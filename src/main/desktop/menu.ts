import { Menu, type MenuItemConstructorOptions } from 'electron';
import { COMMAND_IDS, type CommandId, COMMANDS, MENUS, shortcutOf } from '#shared/commands';

const IS_MAC: boolean = process.platform === 'darwin';

let chooseCommand: (command: CommandId) => void = () => {};

/** Gives the application's one menu to a window. */
export function showMenu(enabled: CommandId[], choose: (command: CommandId) => void): void {
  chooseCommand = choose;
  if (!Menu.getApplicationMenu()) Menu.setApplicationMenu(buildMenu());
  const menu = Menu.getApplicationMenu();
  for (const id of COMMAND_IDS) {
    const item = menu?.getMenuItemById(id);
    if (item) item.enabled = enabled.includes(id);
  }
}

function buildMenu(): Menu {
  const ours = MENUS.map((label) => ({
    label,
    submenu: COMMAND_IDS.filter((id) => COMMANDS[id].menu === label).map(toItem),
  }));
  // macOS has no copy and paste without an Edit menu. Elsewhere, its Ctrl keys belong to the terminals.
  return Menu.buildFromTemplate(
    IS_MAC ? [{ role: 'appMenu' }, ...ours, { role: 'editMenu' }, { role: 'windowMenu' }] : ours,
  );
}

function toItem(id: CommandId): MenuItemConstructorOptions {
  return {
    id,
    label: COMMANDS[id].label,
    accelerator: shortcutOf(id, IS_MAC),
    // The page handles the keys, because only it knows when an input method is composing.
    registerAccelerator: false,
    click: () => chooseCommand(id),
  };
}
