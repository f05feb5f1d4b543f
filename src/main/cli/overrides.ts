import type { OverrideRequest } from '#shared/api/router';
import { describeExpiry, describeOverride, type Override, toOverrideJson } from '#shared/override';
import { columns } from './format.ts';
import { EXIT, printProgress, type Result } from './output.ts';
import { prompt } from './prompt.ts';
import type { Session } from './session.ts';

export function formatOverrides(overrides: Override[]): string {
  return columns(overrides.map((each) => [each.id, describeOverride(each), describeExpiry(each)]));
}

/** To follow other output. Empty when none is active. */
export function overridesFooter(overrides: Override[]): string {
  return overrides.length > 0 ? `\n\nOverrides (espalier override lift <id>):\n${formatOverrides(overrides)}` : '';
}

export async function setOverride(session: Session, request: OverrideRequest, confirmed?: boolean): Promise<Result> {
  const result = await session.use((api) => api.setOverride({ ...request, confirmed }));
  if ('override' in result) {
    const { override } = result;
    const text = `${describeOverride(override)}, ${describeExpiry(override)}.\nTo end it sooner: espalier override lift ${override.id}`;
    return { data: { override: toOverrideJson(override) }, text };
  }
  printProgress(result.weakens);
  const answer = await prompt('Go ahead? [y/N] ');
  if (answer === 'y' || answer === 'yes') return setOverride(session, request, true);
  const data = { override: null, confirm: result.weakens };
  if (answer !== null) return { data, text: 'Nothing was changed.', exitCode: EXIT.failed };
  return { data, text: 'Nothing was changed. To confirm it, add --yes.', exitCode: EXIT.waiting };
}

export async function liftOverrides(session: Session, ids: string[]): Promise<Result> {
  const lifted = await session.use((api) => api.liftOverrides({ ids }));
  const runs = lifted.some(({ change }) => change.kind === 'pause') ? await session.use((api) => api.listRuns()) : [];
  const idle = runs.filter(({ status, attended }) => status === 'running' && !attended);
  const lines = [
    ...lifted.map((override) => `Lifted: ${describeOverride(override)}.`),
    ...idle.map(({ id }) => `Nothing is carrying ${id} on: espalier resume ${id}`),
  ];
  return { data: { lifted: lifted.map(toOverrideJson) }, text: lines.join('\n') || 'No override is active.' };
}
