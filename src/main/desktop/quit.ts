import { app, dialog } from 'electron';
import { errorMessage } from '#shared/errors';
import { count } from '#shared/text';
import type { Projects } from './projects.ts';

const BUTTONS = ['Keep them working', 'Stop them', 'Cancel'];
const [KEEP, STOP, CANCEL] = [0, 1, 2];

/** Asks what is to become of working agents before the app quits. */
export function guardQuit(projects: Projects): void {
  let isAsking = false;
  app.on('before-quit', (event) => {
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    void askAndQuit(projects)
      .catch((error: unknown) => dialog.showErrorBox('Espalier could not quit', errorMessage(error)))
      .finally(() => (isAsking = false));
  });
  // A signal has nobody to ask, and keeping the agents loses nothing.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void exit(projects));
}

async function askAndQuit(projects: Projects): Promise<void> {
  const busy = await busyRuns(projects);
  const choice = busy.length > 0 ? await ask(busy.length) : KEEP;
  if (choice === CANCEL) return;
  // Listed again, because the question may have been open for a long time.
  if (choice === STOP) await Promise.all((await busyRuns(projects)).map(({ stop }) => stop()));
  await exit(projects);
}

async function busyRuns(projects: Projects): Promise<{ stop: () => Promise<unknown> }[]> {
  const lists = (await projects.all()).map(async ({ api }) =>
    (await api.busyRuns()).map((run) => ({ stop: () => api.stop({ run }) })),
  );
  return (await Promise.all(lists)).flat();
}

async function ask(runs: number): Promise<number> {
  const { response } = await dialog.showMessageBox({
    type: 'question',
    message: `Agents are still at work in ${count(runs, 'run')}`,
    detail:
      'If you keep them, each finishes its current job, and the run goes on when you open the project again. ' +
      'If you stop them, their work is saved, and you can resume later.',
    buttons: BUTTONS,
    defaultId: KEEP,
    cancelId: CANCEL,
  });
  return response;
}

async function exit(projects: Projects): Promise<void> {
  await Promise.allSettled((await projects.all()).map(({ engine }) => engine.close()));
  app.exit();
}
