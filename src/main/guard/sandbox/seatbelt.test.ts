// This checks the profile's text and its quoting, on any platform. It does not run macOS's sandbox.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { inSeatbelt } from './seatbelt.ts';

test('the macOS profile hides, shows and protects what the policy says, and the command stays its words', async () => {
  const lane = "/Users/o'neil/data/lane";
  const command = ['agent', '$(a prompt)', "it's"];
  const [shell, flag, line, ...words] = await inSeatbelt(
    [
      { path: '/private/tmp', source: '/Users/data/tmp', access: 'write' },
      { path: '/Users', access: 'hide' },
      { path: lane, access: 'write' },
      { path: `${lane}/.git`, access: 'read' },
    ],
    command,
    { cwd: lane, temp: '/Users/data/tmp' },
  );

  const printing = line.replace('/usr/bin/sandbox-exec', String.raw`printf '%s\0'`);
  const [, profile, ...inner] = execFileSync(shell, [flag, printing, ...words], { encoding: 'utf8' }).split('\0');

  expect(inner.slice(3, -1)).toEqual([lane, '/Users/data/tmp', ...command]);
  expect(profile).toMatch(/\(deny file-read\*[^;]*\(subpath "\/Users"\)/);
  expect(profile).toMatch(/\(allow file-write\*[^;]*\(subpath "\/Users\/o'neil\/data\/lane"\)/);
  expect(profile).toMatch(/\(deny file-write\*[^;]*\(subpath "\/Users\/o'neil\/data\/lane\/\.git"\)/);
  expect(profile).toContain('(deny network-outbound (remote unix-socket (subpath "/private/tmp"))');
});
