import type { PullProgress } from '#shared/pull';

const MAX_EVENTS = 20;

/** What remains is left to the outcome or the dossier, where there is one. */
export function formatPull({ url, events, remaining, status, outcome }: PullProgress): string {
  const history = events.slice(-MAX_EVENTS).map(({ who, did }) => `  ${who} ${did}`);
  const left = outcome || status === 'blocked' ? [] : remaining.map(({ text }) => `  - ${text}`);
  return [url, ...history, ...(left.length > 0 ? ['What remains', ...left] : [])].join('\n');
}
