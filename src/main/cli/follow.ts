import type { Api } from '#shared/api';
import { toRunJson } from '#shared/report';
import type { RunDetail, RunStatus, RunSummary } from '#shared/run';
import { formatRun } from './format.ts';
import { EXIT, printProgress, type Result } from './output.ts';
import type { Session } from './session.ts';

const EXIT_FOR: Record<RunStatus, number> = {
  done: EXIT.done,
  partial: EXIT.failed,
  failed: EXIT.failed,
  stopped: EXIT.failed,
  waiting: EXIT.waiting,
  paused: EXIT.waiting,
  running: EXIT.interrupted,
};

/** Does something to a run, then stays with it until it ends or can do nothing more without a person. */
export async function follow(session: Session, start: (api: Api) => Promise<RunSummary>): Promise<Result> {
  const { id } = await session.use(start);
  session.events.on('runNote', (run, note) => run === id && printProgress(note));
  // A babysit run mostly waits, so its headline is its progress.
  let shown = '';
  session.events.on('runChanged', (run) => {
    if (run.id === id && run.kind === 'pull' && run.headline !== shown) printProgress((shown = run.headline));
  });
  // The run is left as it is, with its agents working, for `resume` or a window to pick up.
  const interrupted = new Promise<RunDetail>((resolve) => {
    const leave = (): void => resolve(session.use((api) => api.getRun({ run: id })));
    process.on('SIGINT', leave).on('SIGTERM', leave);
  });
  const detail = await Promise.race([awaitRun(session, id, ({ status }) => status !== 'running'), interrupted]);
  const unattended = { ...detail, run: { ...detail.run, attended: false } };
  return { ...describeRun(unattended), exitCode: EXIT_FOR[detail.run.status] };
}

export function describeRun(detail: RunDetail): Result {
  return { data: toRunJson(detail.run), text: formatRun(detail) };
}

/** Carries a run on until `isReached`. */
export function awaitRun(session: Session, run: string, isReached: (run: RunSummary) => boolean): Promise<RunDetail> {
  return session.use(async (api, gone) => {
    const { promise: reached, resolve } = Promise.withResolvers<void>();
    const onChange = (changed: RunSummary): void => {
      if (changed.id === run && isReached(changed)) resolve();
    };
    session.events.on('runChanged', onChange);
    try {
      onChange(await api.attend({ run }));
      await Promise.race([reached, gone]);
      return await api.getRun({ run });
    } finally {
      session.events.off('runChanged', onChange);
    }
  });
}
