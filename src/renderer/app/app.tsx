import { type ReactNode, useState } from 'react';
import type { Place } from '#shared/desktop';
import { chooseProject, Welcome } from '../features/welcome/welcome.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { useCommand } from './commands.ts';
import { desktop } from './connection.ts';
import { Notices } from './notices.tsx';
import { Palette } from './palette.tsx';
import { Shell } from './shell.tsx';

export function App({ place }: { place: Place }): ReactNode {
  const [isSearching, setSearching] = useState(false);
  useCommand('palette', () => setSearching(true));
  useCommand('openProject', chooseProject);
  useCommand('openDemo', () => desktop.openDemo());
  useCommand('openDemoLab', () => desktop.openDemoLab());
  useCommand('closeWindow', () => desktop.closeWindow());
  useCommand('quit', () => desktop.quit());
  return (
    <Boundary>
      {place.project ? <Shell project={place.project} /> : <Welcome problem={place.problem} />}
      {isSearching && <Palette onClose={() => setSearching(false)} />}
      <Notices />
    </Boundary>
  );
}
