import { afterAwake } from '../../support/awake.ts';
import type { RecordedEvent, TerminalSpec } from '../protocol.ts';
import { draftLength } from './draft.ts';
import { Transcripts } from './transcripts.ts';

// A payload can hold a whole file. The event file keeps enough of each string to say what happened.
const MAX_RECORDED_STRING = 2000;
const SCREEN_READ_MS = 500;
const SILENCE_CHECKS = 10;
// What a watcher's terminal sends by itself: a change of focus, a move of the mouse, or the reply to a query.
const REPORT = /^\p{Cc}(\[([IO]$|<35;|[?>]|[\d;]+[Rnt])|[\]P])/u;

/** Records what a process says of itself, when it falls silent, and when a person is typing to it. */
export class Observer {
  readonly counts: { hooks: number; keys: number } = { hooks: 0, keys: 0 };
  readonly #spec: TerminalSpec;
  readonly #record: (event: RecordedEvent) => void;
  readonly #readScreen: () => string[];
  readonly #transcripts: Transcripts | undefined;
  #shown: Set<string> = new Set();
  #screenTimer: NodeJS.Timeout | undefined;
  #silentChecks: number = 0;
  #stopChecking: () => void = () => {};
  #draft: number = 0;

  constructor(spec: TerminalSpec, record: (event: RecordedEvent) => void, readScreen: () => string[]) {
    this.#spec = spec;
    this.#record = record;
    this.#readScreen = readScreen;
    this.#transcripts = spec.transcript && new Transcripts(spec.transcript, (...read) => this.#onTranscript(...read));
    if (spec.silence) this.#checkSilence(spec.silence.seconds / SILENCE_CHECKS);
  }

  /** Throws unless the body is JSON. */
  onHook(name: string, body: string): void {
    const payload = parseShortened(body);
    this.counts.hooks++;
    this.#transcripts?.notice(payload);
    this.onActivity();
    this.#record({ type: 'hook', name, payload, at: Date.now() });
  }

  onOutput(): void {
    if (this.#spec.silence?.of === 'output') this.onActivity();
    if (this.#spec.screen) this.#screenTimer ??= setTimeout(() => this.#matchScreen(), SCREEN_READ_MS);
  }

  /** Call it before the title is passed on: an error that is drawn at the end of a turn must be heard first. */
  onTitle(): void {
    if (this.#spec.screen) this.#matchScreen();
  }

  onKeys(keys: string): void {
    if (!REPORT.test(keys)) this.counts.keys++;
    const before = this.#draft;
    this.#draft = draftLength(before, keys);
    this.onActivity();
    if (before > 0 !== this.#draft > 0) this.#record({ type: 'draft', isOpen: this.#draft > 0 });
  }

  onActivity(): void {
    if (this.#silentChecks > SILENCE_CHECKS) this.#record({ type: 'silence', isSilent: false });
    this.#silentChecks = 0;
  }

  close(): void {
    this.#stopChecking();
    if (this.#screenTimer) this.#matchScreen();
    this.#transcripts?.close();
  }

  #onTranscript(line: string, isSubagents: boolean): void {
    const name = isSubagents ? 'subagent-transcript' : 'transcript';
    try {
      this.#record({ type: 'hook', name, payload: parseShortened(line), at: Date.now() });
      this.onActivity();
    } catch {
      // A line that a kill cut short.
    }
  }

  #matchScreen(): void {
    clearTimeout(this.#screenTimer);
    this.#screenTimer = undefined;
    const pattern = new RegExp(this.#spec.screen ?? '', 'u');
    const rows = this.#readScreen();
    // Without its spaces, what a resize has wrapped anew is still the same text.
    const shown = new Set<string>();
    for (const [index, row] of rows.entries()) {
      if (!pattern.test(row)) continue;
      const end = rows.findIndex((next, at) => at > index && !/^ +\S/.test(next));
      const wrapped = rows.slice(index, end < 0 ? undefined : end);
      const payload = wrapped.map((part) => part.trim()).join(' ');
      const text = payload.replaceAll(' ', '');
      if (!this.#shown.has(text)) this.#record({ type: 'hook', name: 'screen', payload, at: Date.now() });
      shown.add(text);
    }
    this.#shown = shown;
  }

  #checkSilence(everySeconds: number): void {
    this.#stopChecking = afterAwake(everySeconds, () => {
      if (this.#silentChecks++ === SILENCE_CHECKS) this.#record({ type: 'silence', isSilent: true });
      this.#checkSilence(everySeconds);
    });
  }
}

function parseShortened(json: string): unknown {
  return JSON.parse(json, (_key, value: unknown) =>
    typeof value === 'string' ? value.slice(0, MAX_RECORDED_STRING) : value,
  );
}
