const RESET = /resets (?:([A-Z][a-z]{2} \d+)(?:,| at) )?(\d+)(?::(\d\d))?([ap])m/;
const HOUR_MS = 3_600_000;
// The message may be read long after it was written, so a time further off than its window is one that has passed.
const WINDOW_HOURS = { withDate: 7 * 24, timeOnly: 5 };

/** Claude Code tells when a limit ends only in words, by the local clock: "resets 3pm", or "resets Jan 5, 9:30am". */
export function resetIn(message: string, now: number = Date.now()): number | undefined {
  const [, day, hour, minute = '0', half] = RESET.exec(message) ?? [];
  if (!hour) return undefined;
  const today = new Date(now);
  const onDay = (later: number): Date =>
    day
      ? new Date(`${day} ${today.getFullYear() + later}`)
      : new Date(today.getFullYear(), today.getMonth(), today.getDate() + later);
  // The seconds are not given, so this is the end of the minute.
  const times = [0, 1].map((later) =>
    onDay(later).setHours((Number(hour) % 12) + (half === 'p' ? 12 : 0), Number(minute) + 1),
  );
  const furthest = now + (day ? WINDOW_HOURS.withDate : WINDOW_HOURS.timeOnly) * HOUR_MS + 60_000;
  return times.find((time) => time > now && time <= furthest);
}
