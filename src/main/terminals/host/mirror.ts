import { SerializeAddon } from '@xterm/addon-serialize';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/headless';
import type { HostEvents } from '../protocol.ts';

// 16 mirrors of 5,000 lines take 218 MB, and of 1,000 lines 86 MB. Older lines are in the log.
const SCROLLBACK_LINES = 1000;
const MAX_UNACKNOWLEDGED_BYTES = 256 * 1024;
const RESET = '\x1bc';

interface Watcher {
  unacknowledged: number;
  /** It has missed output, and gets the whole screen again when it has caught up. */
  behind: boolean;
}

/** A headless copy of a terminal's screen, and those who watch it. A slow watcher never slows the process. */
export class Mirror {
  readonly #screen: Terminal;
  readonly #serializer: SerializeAddon = new SerializeAddon();
  readonly #watchers: Map<string, Watcher> = new Map();
  readonly #events: Pick<HostEvents, 'output' | 'ended'>;

  constructor(
    size: { cols: number; rows: number },
    events: Pick<HostEvents, 'output' | 'ended'> & { reply: (data: string) => void; title: (title: string) => void },
  ) {
    this.#events = events;
    this.#screen = new Terminal({ ...size, scrollback: SCROLLBACK_LINES, allowProposedApi: true, logLevel: 'off' });
    this.#screen.loadAddon(this.#serializer);
    this.#screen.loadAddon(new Unicode11Addon());
    this.#screen.unicode.activeVersion = '11';
    this.#screen.onTitleChange(events.title);
    // Only one terminal may answer a program's query: a watcher's own, if one is keeping up.
    this.#screen.onData((data) => {
      if (this.#watchers.values().every(({ behind }) => behind)) events.reply(data);
    });
  }

  /** Watchers get bytes only once the screen has them, so that a snapshot and what follows it always fit. */
  write(bytes: Uint8Array, onParsed: () => void): void {
    this.#screen.write(bytes, () => {
      for (const [id, watcher] of this.#watchers) if (!watcher.behind) this.#send(id, watcher, bytes);
      onParsed();
    });
  }

  flush(): Promise<void> {
    return new Promise((resolve) => this.#screen.write('', resolve));
  }

  resize(cols: number, rows: number): void {
    this.#screen.resize(cols, rows);
  }

  snapshot(): Buffer {
    return Buffer.from(RESET + this.#serializer.serialize());
  }

  visibleLines(): string[] {
    const { active } = this.#screen.buffer;
    const line = (row: number): string => active.getLine(active.baseY + row)?.translateToString() ?? '';
    return Array.from({ length: this.#screen.rows }, (_none, row) => line(row));
  }

  watch(id: string): void {
    const watcher = { unacknowledged: 0, behind: false };
    this.#watchers.set(id, watcher);
    this.#send(id, watcher, this.snapshot());
  }

  unwatch(id: string): void {
    this.#watchers.delete(id);
  }

  unwatchAll(): void {
    this.#watchers.clear();
  }

  acknowledge(id: string, bytes: number): void {
    const watcher = this.#watchers.get(id);
    if (!watcher) return;
    watcher.unacknowledged -= bytes;
    if (watcher.behind && watcher.unacknowledged <= 0) this.watch(id);
  }

  close(): void {
    for (const [id, { behind }] of this.#watchers) {
      if (behind) this.#events.output(id, this.snapshot());
      this.#events.ended(id);
    }
    this.#screen.dispose();
  }

  #send(id: string, watcher: Watcher, bytes: Uint8Array): void {
    watcher.behind = watcher.unacknowledged > MAX_UNACKNOWLEDGED_BYTES;
    if (watcher.behind) return;
    watcher.unacknowledged += bytes.length;
    this.#events.output(id, bytes);
  }
}
