// Which languages a repository is written in, and which of them it has a mutation tool for.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '#shared/errors';
import type { MutationTool, Profile, Profiles, ProfileSettings } from '#shared/profiles';
import { readOrEmpty } from '../support/read.ts';
import { DEFAULT_PROFILE, profileNames, readOwnProfiles, resolveProfile } from './profiles.ts';

export interface Language {
  name: string;
  profile: Profile<'language'>;
  tool: MutationTool | null;
}

export async function loadProfileSettings(root: string): Promise<ProfileSettings> {
  const profiles = await readOwnProfiles(root);
  return { profiles, mutation: findLanguages(root, profiles).flatMap(({ tool }) => tool ?? []) };
}

export function findLanguages(root: string, own: Profiles = {}): Language[] {
  const names = profileNames('language', own).filter((name) => name !== DEFAULT_PROFILE);
  return names.flatMap((name) => {
    const profile = resolveProfile('language', name, own);
    const markers = globSync(profile.markers ?? [], { cwd: root });
    const hasOwnCommand = own.language?.[name]?.command !== undefined;
    if (markers.length === 0 && !hasOwnCommand) return [];
    const { dependency } = profile;
    const isInstalled = dependency && markers.some((marker) => readOrEmpty(join(root, marker)).includes(dependency));
    return [{ name, profile, tool: hasOwnCommand || isInstalled ? toolOf(name, profile) : null }];
  });
}

function toolOf(language: string, profile: Profile<'language'>): MutationTool | null {
  const { mutation = 'advisory', files = [], exclude = [], config = [], command, report } = profile;
  if (mutation === 'skipped') return null;
  if (!command || !report || files.length === 0) {
    const needs = '`command`, `report` and `files`';
    throw new UserError('bad_config', `The language profile ${language} needs all of ${needs}. Add what it lacks.`);
  }
  return { language, isBlocking: mutation === 'blocking', files, exclude, command, report, config };
}
