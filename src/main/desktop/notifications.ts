import { Notification } from 'electron';
import { hasEnded, type RunStatus, type RunSummary } from '#shared/run';
import { headline } from '#shared/text';

/** An accepted spec or a pull request's link restarts a run that has ended, for one commit. */
const BRIEF_RESTART_MS = 20_000;

/** Tells the user, once each, of a project's new dossiers and of its runs that end. */
export class Notifier {
  readonly #known: Map<string, RunSummary>;
  /** Each run's latest. One that is garbage-collected no longer hears its click. */
  readonly #shown: Map<string, Notification> = new Map();
  /** How each restarted run had ended, and when it was restarted. */
  readonly #restarts: Map<string, { status: RunStatus; at: number }> = new Map();
  readonly #onClick: (run: string) => void;

  constructor(runs: RunSummary[], onClick: (run: string) => void) {
    this.#known = new Map(runs.map((run) => [run.id, run]));
    this.#onClick = onClick;
  }

  runChanged(run: RunSummary): void {
    const before = this.#known.get(run.id);
    this.#known.set(run.id, run);
    const told = new Set(before?.dossiers.map(({ id }) => id));
    for (const { id, title } of run.dossiers) if (!told.has(id)) this.#show(run, 'Needs you', title);

    if (before && hasEnded(before.status)) {
      if (!hasEnded(run.status)) this.#restarts.set(run.id, { status: before.status, at: run.updatedAt });
    } else if (hasEnded(run.status) && this.#isNews(run)) {
      this.#show(run, run.status === 'done' ? 'Done' : 'Ended', run.headline);
    }
  }

  #isNews({ id, status, listed, updatedAt }: RunSummary): boolean {
    const restart = this.#restarts.get(id);
    const isRepeat = restart?.status === status && updatedAt - restart.at < BRIEF_RESTART_MS;
    // Only the user stops a run.
    return listed && status !== 'stopped' && !isRepeat;
  }

  #show(run: RunSummary, news: string, detail: string): void {
    const notification = new Notification({
      title: `${news}: ${headline(run.title)}`,
      // Linux desktops read a body as markup.
      body: headline(detail, 200).replaceAll('<', '‹').replaceAll('>', '›'),
    });
    notification.on('click', () => this.#onClick(run.id));
    this.#shown.get(run.id)?.close();
    this.#shown.set(run.id, notification);
    notification.show();
  }
}
