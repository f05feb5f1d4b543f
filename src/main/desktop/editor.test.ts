import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { findEditor, startEditor } from './editor.ts';
import { webAddress } from './link.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'espalier-editor-')));
for (const name of ['code', 'zed', 'vim', 'xdg-open'])
  writeFileSync(join(folder, name), '#!/bin/sh\n', { mode: 0o755 });
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  [{}, ['code']],
  [{ EDITOR: 'vim' }, ['code']],
  [{ VISUAL: 'zed --wait', EDITOR: 'code' }, ['zed']],
  [{ ESPALIER_EDITOR: 'vim -g', VISUAL: 'zed' }, ['vim', '-g']],
])('with %o the editor is %s', async (variables, [name, ...flags]) => {
  expect(await findEditor({ PATH: folder, ...variables })).toEqual([join(folder, name), ...flags]);
});

test.each([
  [{ ESPALIER_EDITOR: 'xdg-open' }, 'could run a file'],
  [{ ESPALIER_EDITOR: 'missing' }, 'is not installed'],
  [{ PATH: relative('.', folder) }, 'No editor was found'],
])('%o is refused', async (variables, message) => {
  await expect(findEditor({ PATH: folder, ...variables })).rejects.toThrow(message);
});

test('a link out of the lane is not opened', async () => {
  const lane = join(folder, 'lane');
  mkdirSync(lane);
  symlinkSync(join(folder, 'vim'), join(lane, 'notes.txt'));

  await expect(startEditor([join(folder, 'code')], lane, 'notes.txt')).rejects.toThrow('leads out of the lane');
});

test.each(['file:///bin/sh', 'javascript:1', 'vscode://x', '/bin/sh'])('%s is no web address', (link) => {
  expect(() => webAddress(link)).toThrow('Only a link');
});
