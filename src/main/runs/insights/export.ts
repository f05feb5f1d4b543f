import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorMessage, UserError } from '#shared/errors';
import { eventPages } from '../../store/events.ts';
import type { Store } from '../../store/open.ts';
import { newId } from '../../support/ids.ts';
import { type Mask, maskJson } from '../report/secrets.ts';

/** One event on each line. An earlier export is replaced only by a whole one. */
export async function exportEvents(
  store: Store,
  since: number,
  folder: string,
  mask: Mask,
): Promise<{ file: string; events: number }> {
  const file = join(folder, 'insights.jsonl');
  const partial = `${file}.${newId('p')}`;
  let events = 0;
  function* chunks(): Generator<string> {
    for (const page of eventPages(store, since)) {
      events += page.length;
      const dated = page.map((event) => ({ ...event, at: new Date(event.at).toISOString() }));
      yield dated.map((event) => `${JSON.stringify(maskJson(event, mask))}\n`).join('');
    }
  }

  try {
    await mkdir(folder, { recursive: true });
    await writeFile(partial, chunks());
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw new UserError('bad_input', `${file} could not be written. Choose another folder. ${errorMessage(error)}`);
  }
  return { file, events };
}
