import { Notification } from 'electron';
import { hasEnded, type RunSummary } from '#shared/run';
import { headline } from '#shared/text';

/** Tells the user, once each, of a project's new dossiers and of its runs that end. */
export class Notifier {
  readonly #known: Map<string, RunSummary>;
  /** Each run's latest. One that is garbage-collected no longer hears its click. */
  readonly #shown: Map<string, Notification> = new Map();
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

    const hasJustEnded = hasEnded(run.status) && !(before && hasEnded(before.status));
    // Only the user stops a run, so that is no news.
    if (hasJustEnded && run.status !== 'stopped' && run.listed) {
      this.#show(run, run.status === 'done' ? 'Done' : 'Ended', run.headline);
    }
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
