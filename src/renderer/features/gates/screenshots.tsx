import { type ReactNode, useCallback, useState } from 'react';
import type { Screenshot } from '#shared/gates';
import { count } from '#shared/text';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { Modal } from '../../ui/modal.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Problem } from '../../ui/states.tsx';

export interface Album {
  title: string;
  screenshots: Screenshot[];
}

export function ScreenshotsLink({ album, onOpen }: { album: Album; onOpen: (album: Album) => void }): ReactNode {
  if (album.screenshots.length === 0) return null;
  return (
    <button type="button" className="link text-xs" onClick={() => onOpen(album)}>
      {count(album.screenshots.length, 'screenshot')}
    </button>
  );
}

export function ScreenshotsDialog(props: { run: string; album: Album; onClose: () => void }): ReactNode {
  const { run, album, onClose } = props;
  const [index, setIndex] = useState(0);
  const { title = '', path = '' } = album.screenshots[index] ?? {};
  const load = useCallback(() => api.readScreenshot({ run, path }), [run, path]);
  const { value: png, problem } = useLoaded(load);

  return (
    <Modal isLarge title={album.title} description="The pages, as the gate saw them." onClose={onClose}>
      <select
        aria-label="Page"
        className="control w-auto max-w-full self-start"
        value={index}
        onChange={({ target }) => setIndex(Number(target.value))}
      >
        {album.screenshots.map((screenshot, position) => (
          <option key={screenshot.path} value={position}>
            {screenshot.title}
          </option>
        ))}
      </select>
      <Problem message={problem} />
      <ScrollArea key={path} label="Screenshot" className="flex-1 rounded-md border bg-page p-3">
        {png && <img alt={title} src={`data:image/png;base64,${png}`} className="mx-auto border" />}
      </ScrollArea>
      <code className="text-dim">{path}</code>
    </Modal>
  );
}
