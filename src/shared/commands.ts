// The one list behind the menu, the palette and the shortcuts.

export const MENUS = ['File', 'Run', 'View'] as const;

export interface Command {
  label: string;
  menu: (typeof MENUS)[number];
  /**
   * Pressed with Cmd on macOS, and with Ctrl+Shift elsewhere, because terminals need Ctrl alone.
   * Not C or V, which copy and paste in a terminal, nor E or U, which input methods take.
   */
  key?: string;
}

const commands = {
  newRequest: { label: 'New request', menu: 'File', key: 'N' },
  newLab: { label: 'New lab', menu: 'File' },
  openLabFile: { label: 'Open a lab file', menu: 'File' },
  issues: { label: 'Issues', menu: 'File' },
  openProject: { label: 'Open a project', menu: 'File', key: 'O' },
  openDemo: { label: 'Try the demo', menu: 'File' },
  openDemoLab: { label: 'Try the demo’s lab', menu: 'File' },
  memory: { label: 'Project memory', menu: 'File', key: 'M' },
  pulls: { label: 'Pull requests', menu: 'File' },
  agents: { label: 'Agents', menu: 'File' },
  usage: { label: 'Usage', menu: 'File' },
  insights: { label: 'Insights', menu: 'File' },
  exportInsights: { label: 'Export as JSONL', menu: 'File' },
  settings: { label: 'Setup and checks', menu: 'File' },
  closeWindow: { label: 'Close the window', menu: 'File', key: 'W' },
  quit: { label: 'Quit', menu: 'File', key: 'Q' },

  submit: { label: 'Start the run, or answer the dossier', menu: 'Run', key: 'Enter' },
  changeReading: { label: 'Read the request another way', menu: 'Run', key: 'I' },
  editPlan: { label: 'Edit plan', menu: 'Run' },
  revise: { label: 'Revise', menu: 'Run', key: 'R' },
  pause: { label: 'Pause', menu: 'Run' },
  resume: { label: 'Resume', menu: 'Run' },
  changeAgents: { label: 'Change agents', menu: 'Run' },
  tryNow: { label: 'Try now', menu: 'Run' },
  stop: { label: 'Stop', menu: 'Run' },
  finish: { label: 'Finish', menu: 'Run' },
  exportReport: { label: 'Export report', menu: 'Run', key: 'S' },
  copyBranch: { label: 'Copy the branch name', menu: 'Run', key: 'B' },
  tryIt: { label: 'Try it', menu: 'Run', key: 'Y' },
  askForChanges: { label: 'Ask for changes', menu: 'Run', key: 'A' },
  openInEditor: { label: 'Open in editor', menu: 'Run' },
  openShell: { label: 'Open a shell', menu: 'Run' },
  copyCheckout: { label: 'Copy the checkout command', menu: 'Run' },
  fetchBase: { label: 'Fetch the base', menu: 'Run' },
  updateRun: { label: 'Update', menu: 'Run' },
  pushBranch: { label: 'Push branch', menu: 'Run' },
  openPull: { label: 'Open pull request', menu: 'Run' },
  discard: { label: 'Discard', menu: 'Run' },

  addHypothesis: { label: 'Add hypothesis', menu: 'Run' },
  cancelHypothesis: { label: 'Cancel hypothesis', menu: 'Run' },
  retryHypothesis: { label: 'Retry hypothesis', menu: 'Run' },
  forkHypothesis: { label: 'Fork hypothesis', menu: 'Run' },
  keepHypothesis: { label: 'Keep as a branch', menu: 'Run' },
  continueHypothesis: { label: 'Continue as a plan', menu: 'Run' },

  palette: { label: 'Search or run a command', menu: 'View', key: 'K' },
  nextWaiting: { label: 'Next run that needs you', menu: 'View', key: 'J' },
  showLanes: { label: 'Show lanes', menu: 'View', key: 'T' },
  showPlan: { label: 'Show plan', menu: 'View', key: 'P' },
  showChanges: { label: 'Show changes', menu: 'View', key: 'D' },
  compareLanes: { label: 'Compare two lanes', menu: 'View' },
  showFindings: { label: 'Show findings', menu: 'View', key: 'F' },
  showGates: { label: 'Show gates', menu: 'View', key: 'G' },
  leaveTerminal: { label: 'Leave the terminal', menu: 'View', key: 'L' },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof commands;
export const COMMANDS: Record<CommandId, Command> = commands;
export const COMMAND_IDS = Object.keys(commands) as CommandId[];

export function shortcutOf(id: CommandId, isMac: boolean): string | undefined {
  const { key } = COMMANDS[id];
  return key && `${isMac ? 'Cmd' : 'Ctrl+Shift'}+${key}`;
}
