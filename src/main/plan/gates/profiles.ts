// Which profiles hold for a task.
import type { Check, Settings } from '#shared/config';
import { type Plan, riskOf, type Task } from '#shared/plan';
import { describeViewport, type Profile } from '#shared/profiles';
import { renderPrompt } from '../../runs/prompts.ts';
import { DEFAULT_PROFILE, profileNames, resolveProfile } from '../../settings/profiles.ts';
import { webSurfacesOf } from './pages.ts';

const CRITICAL = { adds: 10, upTo: 90 };
const LOW = { takes: 5, downTo: 60 };

/** The one that it names, and those of its criteria's classes. */
export function verifyProfileNames(task: Task, plan: Plan): string[] {
  const classes = plan.criteria.filter(({ id }) => task.criteria.includes(id)).flatMap((each) => each.class ?? []);
  return [...new Set([...(task.verify_profile ? [task.verify_profile.toLowerCase()] : []), ...classes])];
}

function verifyProfiles(task: Task, plan: Plan, { profiles }: Settings): (Profile<'verify'> & { name: string })[] {
  const names = verifyProfileNames(task, plan);
  return (names.length > 0 ? names : [DEFAULT_PROFILE]).map((name) => ({
    ...resolveProfile('verify', name, profiles),
    name,
  }));
}

export function designProfile(task: Task, { profiles }: Settings): Profile<'design'> {
  return resolveProfile('design', task.design_profile?.toLowerCase() ?? DEFAULT_PROFILE, profiles);
}

/** The strictest of its profiles, moved by its risk. */
export function mutationFloor(task: Task, plan: Plan, settings: Settings): { floor: number; minMutants: number } {
  const profiles = verifyProfiles(task, plan, settings);
  const floor = Math.max(...profiles.map((profile) => profile.floor ?? 0));
  const minMutants = Math.min(...profiles.map((profile) => profile.min_mutants ?? 1));
  const risk = riskOf(task, plan);
  if (risk === 'critical')
    return { floor: Math.max(floor, Math.min(floor + CRITICAL.adds, CRITICAL.upTo)), minMutants: 1 };
  return { floor: risk === 'low' ? Math.min(floor, Math.max(floor - LOW.takes, LOW.downTo)) : floor, minMutants };
}

/** Only a project's own profiles have any. Two may give one name to different commands. */
export function profileChecks(tasks: Task[], plan: Plan, settings: Settings): Check[] {
  if (!settings.profiles?.verify) return [];
  const distinct = new Map<string, Check>();
  for (const profile of tasks.flatMap((task) => verifyProfiles(task, plan, settings))) {
    for (const [name, check] of Object.entries(profile.checks ?? {}))
      distinct.set(JSON.stringify(check), { ...check, name: `profile ${profile.name} ${name}` });
  }
  return [...distinct.values()];
}

/** A sentence for each profile that the plan names and the project lacks. */
export function unknownProfiles({ tasks }: Plan, { profiles }: Settings): string[] {
  return (['verify', 'design'] as const).flatMap((kind) => {
    const named = new Set(tasks.flatMap((task) => task[`${kind}_profile`]?.toLowerCase() ?? []));
    const known = named.size > 0 ? profileNames(kind, profiles) : [];
    return [...named.difference(new Set(known))].map(
      (name) =>
        `There is no ${kind} profile named ${name}, so the default is used. The project has ${known.join(', ')}.`,
    );
  });
}

/** For the lead. A criterion's class already picks a built-in verify profile, and a design needs an app to start. */
export function profilesBrief({ profiles = {}, try: app }: Settings): string {
  const offered = (kind: 'verify' | 'design', names: string[]): string[] =>
    names
      .filter((name) => name !== DEFAULT_PROFILE)
      .map((name) => `- \`${kind}_profile: ${name}\`. ${resolveProfile(kind, name, profiles).description ?? ''}`);
  const lines = [
    ...offered('verify', Object.keys(profiles.verify ?? {})),
    ...offered('design', app ? profileNames('design', profiles) : []),
  ];
  return lines.length > 0 ? `\n\n${renderPrompt('plan-profiles', { profiles: lines.join('\n') })}` : '';
}

/** What the gates will ask of a task besides its verify command, for its worker. Empty when that is nothing. */
export function gatesBrief(task: Task, plan: Plan, settings: Settings): string {
  const design = webSurfacesOf(task, plan).length > 0 ? designProfile(task, settings) : null;
  const lines = [
    ...verifyProfiles(task, plan, settings).map(({ guidance }) => guidance),
    ...profileChecks([task], plan, settings).map(({ run }) => `\`${run}\` must pass.`),
    settings.mutation?.some(({ isBlocking }) => isBlocking) &&
      `Faults are put into the lines that you change, and tests must catch ${mutationFloor(task, plan, settings).floor}% of them.`,
    design?.guidance,
    design &&
      `Its pages are inspected at ${design.viewports?.map(describeViewport).join(', ')} for ${design.rules?.join(', ')}. ` +
        `A control needs ${design.target_size} px each way, and text a contrast of ${design.contrast}.`,
  ].filter(Boolean);
  return lines.length > 0
    ? `The Wave’s gate also asks this of it:\n\n${lines.map((line) => `- ${line}`).join('\n')}`
    : '';
}
