// What a project's gates are made of, for the settings page and `espalier profiles`.
import type { SettingsView } from '#shared/api';
import {
  describeViewport,
  NO_MUTATION_TOOL,
  type ProfileKind,
  type Profiles,
  type ProfilesView,
} from '#shared/profiles';
import { findEnvironment } from './environment.ts';
import { findLanguages, type Language } from './languages.ts';
import { PROFILE_KINDS, profileNames, resolveProfile } from './profiles.ts';
import { filesOf } from './propose.ts';

export function describeGates(
  root: string,
  { source, settings, trusted }: Pick<SettingsView, 'source' | 'settings' | 'trusted'>,
  browser: string | null,
): ProfilesView {
  const own = settings.profiles;
  const languages = findLanguages(root, own);
  const environment = findEnvironment(filesOf(root));
  const lacking = languages.flatMap(({ profile: { dependency, mutation }, tool }) =>
    dependency && !tool && mutation !== 'skipped'
      ? `Add ${dependency} to have gates catch tests that catch nothing.`
      : [],
  );
  const isNew = source === 'proposed' && !trusted && languages.length > 0;
  return {
    found: [
      { label: 'Languages', text: languages.map(titleOf).join('; ') },
      { label: 'Environment', text: environment.found.join(' ') },
      { label: 'Mutation gate', text: describeMutation(languages) },
      { label: 'Layout gate', text: settings.try ? describeLayout(browser) : '' },
    ].filter(({ text }) => text),
    suggestions: isNew ? [...environment.suggestions, ...lacking] : [],
    profiles: PROFILE_KINDS.flatMap((kind) =>
      profileNames(kind, own).map((name) => ({
        kind,
        name,
        isOwn: Object.hasOwn(own?.[kind] ?? {}, name),
        summary: summarise(kind, name, own),
      })),
    ),
  };
}

function titleOf({ name, profile }: Language): string {
  return profile.description ?? name;
}

function describeMutation(languages: Language[]): string {
  if (!languages.some(({ tool }) => tool)) return NO_MUTATION_TOOL;
  const modeOf = ({ tool }: Language): string => (tool ? (tool.isBlocking ? 'blocking' : 'advisory') : 'does not run');
  return languages.map((language) => `${titleOf(language)}: ${modeOf(language)}.`).join(' ');
}

function describeLayout(browser: string | null): string {
  return browser
    ? `A plan’s web pages are inspected in ${browser}.`
    : 'A plan with web pages needs Chromium, and none was found.';
}

function summarise(kind: ProfileKind, name: string, own: Profiles | undefined): string {
  if (kind === 'language') return `mutation is ${resolveProfile(kind, name, own).mutation ?? 'advisory'}`;
  if (kind === 'verify') {
    const { floor, checks = {} } = resolveProfile(kind, name, own);
    return [`floor ${floor}%`, ...Object.keys(checks).map((check) => `check ${check}`)].join(', ');
  }
  const { viewports = [], target_size: size } = resolveProfile(kind, name, own);
  return `${viewports.map(describeViewport).join(', ')}; targets of ${size} px`;
}
