// Profiles say how strict a gate is. Every key is optional, because a file only changes the profile beneath it.
import { z } from 'zod';
import { checkSchema, insideRepository } from './check-config.ts';
import { command, fields, listOf, oneOf, text } from './lenient.ts';

export const LAYOUT_RULES = ['overflow', 'clipping', 'target-size', 'focus', 'contrast'] as const;
export type LayoutRule = (typeof LAYOUT_RULES)[number];

const MUTATION_MODES = ['blocking', 'advisory', 'skipped'] as const;
const MAX_VIEWPORTS = 6;

function numberFrom(least: number, most: number): z.ZodType<number> {
  const error = `must be a number from ${least} to ${most}, with no unit`;
  return z.preprocess(
    (value) => (typeof value === 'string' && value.trim() ? Number(value) : value),
    z.number({ error }).min(least, error).max(most, error),
  );
}

const viewportSchema = text
  .regex(/^\d+ ?[x×] ?\d+$/i, 'must be a width and a height, such as 375x667')
  .transform((value) => value.split(/\D+/).map(Number))
  .refine((sides) => sides.every((side) => side >= 200 && side <= 4000), 'must have sides from 200 to 4000')
  .transform(([width = 0, height = 0]) => ({ width, height }));

const about = { description: text.optional() };
/** What a worker is told. */
const guidance = text.max(4000).optional();

export const PROFILE_SCHEMAS = {
  verify: fields({
    ...about,
    guidance,
    floor: numberFrom(0, 100).optional(),
    min_mutants: numberFrom(1, 1000).optional(),
    checks: z.record(text, checkSchema).optional(),
  }),
  design: fields({
    ...about,
    guidance,
    viewports: listOf(viewportSchema)
      .refine(({ length }) => length >= 1 && length <= MAX_VIEWPORTS, `must list from 1 to ${MAX_VIEWPORTS} sizes`)
      .optional(),
    rules: listOf(oneOf(LAYOUT_RULES)).optional(),
    target_size: numberFrom(1, 200).optional(),
    contrast: numberFrom(1, 21).optional(),
  }),
  language: fields({
    ...about,
    markers: listOf(insideRepository).optional(),
    files: listOf(insideRepository).optional(),
    exclude: listOf(insideRepository).optional(),
    mutation: oneOf(MUTATION_MODES).optional(),
    dependency: text.optional(),
    command: command.optional(),
    report: insideRepository.optional(),
    config: listOf(insideRepository).optional(),
  }),
};

export type ProfileKind = keyof typeof PROFILE_SCHEMAS;
export type Profile<Kind extends ProfileKind> = z.output<(typeof PROFILE_SCHEMAS)[Kind]>;
export type Profiles = { [Kind in ProfileKind]?: Record<string, Profile<Kind>> };
export type Viewport = z.output<typeof viewportSchema>;

/** A language's mutation tool, which this project has. */
export interface MutationTool {
  language: string;
  isBlocking: boolean;
  files: string[];
  exclude: string[];
  command: string;
  report: string;
  /** Globs of the tool's own settings. */
  config: string[];
}

/** The part of the settings that profiles give. A run keeps its own copy. */
export interface ProfileSettings {
  /** The project's own files. */
  profiles?: Profiles;
  mutation?: MutationTool[];
}

export interface ProfilesView {
  /** What the repository was found to have, and what that means for its gates. */
  found: { label: string; text: string }[];
  /** What it lacks. Given only until the first settings are accepted. */
  suggestions: string[];
  profiles: { kind: ProfileKind; name: string; isOwn: boolean; summary: string }[];
}

export const NO_MUTATION_TOOL = 'This project has no mutation tool, so no gate measures how much its tests catch.';

/** Every command that profiles would run. */
export function profileCommands({ profiles, mutation = [] }: ProfileSettings): { label: string; command: string }[] {
  return [
    ...mutation.map(({ language, command: line }) => ({ label: `mutation (${language})`, command: line })),
    ...Object.entries(profiles?.verify ?? {}).flatMap(([profile, { checks = {} }]) =>
      Object.entries(checks).map(([name, { run, cwd }]) => ({
        label: `profile ${profile}, check ${name}${cwd ? ` (in ${cwd})` : ''}`,
        command: run,
      })),
    ),
  ];
}

export function describeViewport({ width, height }: Viewport): string {
  return `${width}×${height}`;
}
