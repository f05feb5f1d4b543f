import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { additions, askShell } from './login-shell.ts';

/** A real bash that reads this startup file, and none of the machine's. */
function shellWith(startup: string) {
  const home = mkdtempSync(join(tmpdir(), 'espalier-shell-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const shell = join(home, 'shell');
  writeFileSync(join(home, 'rc'), startup);
  writeFileSync(shell, '#!/bin/sh\nexec bash --noprofile --norc "$1" "$2" "$3" ". ~/rc; $4"\n', { mode: 0o755 });
  return { home, ask: (seconds = 60) => askShell(shell, { HOME: home, PATH: '/usr/bin:/bin' }, seconds) };
}

test('a startup file may print, ask, fail and leave a program running', async () => {
  const { home, ask } = shellWith(String.raw`
    printf '\033[1mPATH=/wrong\0'; echo oops >&2; read -p 'Update now? ' answer; no-such-program
    alias env=false; trap 'echo PATH=/late' EXIT
    (while [ -e ~/rc ]; do sleep 0.1; done) &
    export PATH="$HOME/my bin:$PATH" NOTE=$'two\nPATH=lines'`);
  expect(await ask()).toMatchObject({ PATH: `${home}/my bin:/usr/bin:/bin`, NOTE: 'two\nPATH=lines' });
});

test('a shell that hangs is ended, and one that leaves early or is missing is a failure', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { home, ask } = shellWith('echo $$ >~/pid.new; mv ~/pid.new ~/pid; sleep 600');
  const hung = ask(3600).catch(String);
  await vi.waitUntil(() => existsSync(join(home, 'pid')), 30_000);
  vi.advanceTimersByTime(3_600_000);
  expect(await hung).toContain('did not answer');
  const pid = Number(readFileSync(join(home, 'pid'), 'utf8'));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 30_000);

  await expect(shellWith('exec true').ask()).rejects.toThrow('ended before');
  await expect(askShell(join(home, 'missing'), { HOME: home })).rejects.toThrow('ENOENT');
});

test('from a dock the shell’s variables are taken up, and from a terminal only its further folders', () => {
  const login = { PATH: '/nvm:/bin', API_KEY: 'key', LANG: 'fr', ESPALIER_HOME: '/other' };
  expect(additions({ PATH: '/bin', LANG: 'en' }, login)).toEqual({ PATH: '/nvm:/bin', API_KEY: 'key' });
  expect(additions({ PATH: '/venv:/bin', TERM: 'xterm' }, login)).toEqual({ PATH: '/venv:/bin:/nvm' });
});
