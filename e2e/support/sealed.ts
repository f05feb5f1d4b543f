// Keeps a test from this machine's own agent CLIs, shell startup files and power management.
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const AGENT_PROGRAMS =
  'claude codex gemini opencode copilot cursor-agent droid kiro-cli qodercli codebuddy'.split(' ');

export const SEALED = { ESPALIER_LOGIN_SHELL: 'off', ESPALIER_KEEP_AWAKE: 'off' };

/** A folder that holds an agent CLI is replaced by one under `spare`, with links to its other programs. */
export function withoutAgents(path: string, spare: string) {
  const folders = path.split(delimiter).map((folder) => {
    if (!AGENT_PROGRAMS.some((name) => existsSync(join(folder, name)))) return folder;
    const copy = join(spare, 'path', encodeURIComponent(folder));
    if (existsSync(copy)) return copy;
    mkdirSync(copy, { recursive: true });
    for (const name of readdirSync(folder)) {
      if (!AGENT_PROGRAMS.includes(name)) symlinkSync(join(folder, name), join(copy, name));
    }
    return copy;
  });
  return folders.join(delimiter);
}
