import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { listenForCommands } from './app/commands.ts';
import { desktop } from './app/connection.ts';
import { mirrorRuns } from './features/runs/store.ts';
import './styles.css';

listenForCommands();
const place = await desktop.place();
if (place.project) {
  document.title = `${place.project.name} · Espalier`;
  await mirrorRuns(place.run);
}
const root = document.querySelector('#root');
if (root) createRoot(root).render(<App place={place} />);
