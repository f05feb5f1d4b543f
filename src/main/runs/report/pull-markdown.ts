import type { PullReport } from '#shared/report-pull';
import { escape, list, section, table } from './blocks.ts';

export const PULL_POLICY =
  'Espalier pushed only to this pull request’s branch, under a lease, and ran the project’s checks first. Espalier and its agents never merge: only a person does.';

export function pullSections(pull: PullReport | undefined): string[] {
  if (!pull) return [];
  const events = pull.events.map(({ at, who, did }) => [`${at.slice(0, 16).replace('T', ' ')} UTC`, who, did]);
  return [
    escape(`Pull request ${pull.url} in cycle ${pull.cycle}.`),
    section('What remains', list(pull.remaining.map(({ text }) => text))),
    section('Who did what', table(['When', 'Who', 'What'], events)),
  ];
}
