// What a window asks of the desktop around it. These calls share a port with the engine's API.
import type { CommandId } from './commands.ts';
import type { LabFile } from './lab.ts';
import type { OpenedLane, WorkName } from './review.ts';

export interface ProjectRef {
  root: string;
  name: string;
  isDemo: boolean;
}

/** What a window shows. With no project it is the welcome screen, and `problem` says why one did not open. */
export type Place = { project: ProjectRef; run: string | null } | { project: null; problem: string | null };

export interface DesktopApi {
  place: () => Promise<Place>;
  recentProjects: () => Promise<ProjectRef[]>;
  openProject: (folder: string) => Promise<void>;
  openDemo: () => Promise<void>;
  openDemoLab: () => Promise<void>;
  /** Null when the user cancels. */
  chooseFolder: (title: string) => Promise<string | null>;
  /** Its content, validated. Null when the user cancels. */
  chooseLabFile: () => Promise<LabFile | null>;
  copyText: (text: string) => Promise<void>;
  /** In the browser. Only http and https. */
  openLink: (link: string) => Promise<void>;
  openInEditor: (work: WorkName, file?: string) => Promise<OpenedLane>;
  /** The commands that can be used now, for the menu. */
  enableCommands: (commands: CommandId[]) => Promise<void>;
  closeWindow: () => Promise<void>;
  quit: () => Promise<void>;
}

export interface DesktopEvents {
  commandChosen: (command: CommandId) => void;
  runChosen: (run: string) => void;
}

/** The message with which a page hands its port to the preload, and the preload to the main process. */
export const CONNECT = 'espalier:connect';
