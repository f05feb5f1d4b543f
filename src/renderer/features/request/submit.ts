import type { Deed, OverrideRequest, Reading } from '#shared/api/router';
import type { Autonomy, Budget } from '#shared/config';
import { hasEnded, type RunSummary } from '#shared/run';
import { api } from '../../app/connection.ts';
import { clearQuestion, toLab, useLabDraft } from '../lab/draft.ts';
import { refreshProject } from '../project/store.ts';
import { showRun, showStarted, useRuns } from '../runs/store.ts';
import { choiceOf, editRequest, read } from './reading.ts';
import { type Draft, editDraft, useDraft } from './store.ts';

export interface Submission {
  draft: Draft;
  /** The reading that was on screen. */
  shown: Reading | undefined;
  autonomy: Autonomy;
  budget: Budget;
}

export interface Unconfirmed {
  override: OverrideRequest;
  weakens: string;
}

/** Returns an override that must be confirmed first. */
export async function submit(submission: Submission): Promise<Unconfirmed | undefined> {
  const { draft, shown, budget } = submission;
  if (draft.mode === 'lab') {
    await start(api.startLab({ lab: toLab(useLabDraft.getState()), budget, ...origin(draft) }));
    clearQuestion();
    return undefined;
  }
  if (draft.mode === 'direct') {
    await start(
      api.startDirect({ agent: draft.agent || undefined, title: draft.title.trim() || undefined, ...origin(draft) }),
    );
    editDraft({ title: '' });
    return undefined;
  }

  const reading = await read(draft);
  const choice = choiceOf(reading, draft);
  // The user may be quicker than the reading. Only plain work, which is what the button then says, starts unseen.
  const isPlain = choice?.deed.type === 'plan' && reading.question === null;
  const wasShown = shown?.mode === reading.mode && sameDeed(choiceOf(shown, draft)?.deed, choice?.deed);
  if (!choice || !(isPlain || wasShown)) return undefined;
  const unconfirmed = await carryOut(choice.deed, reading, submission);
  // What has been typed in the meantime stays.
  if (!unconfirmed && useDraft.getState().request === draft.request) editRequest('');
  return unconfirmed;
}

export async function confirm({ override }: Unconfirmed): Promise<void> {
  await api.setOverride({ ...override, confirmed: true });
  editRequest('');
}

/** The time until tomorrow is shorter at each reading. */
function sameDeed(...deeds: (Deed | undefined)[]): boolean {
  const [one, other] = deeds.map((deed) => JSON.stringify(deed, (key, value) => (key === 'seconds' ? 0 : value)));
  return one === other;
}

async function carryOut(deed: Deed, reading: Reading, submission: Submission): Promise<Unconfirmed | undefined> {
  const { draft, autonomy, budget } = submission;
  const { request } = draft;
  if (deed.type === 'override') {
    const result = await api.setOverride(deed.override);
    return 'weakens' in result ? { override: deed.override, weakens: result.weakens } : undefined;
  }
  if (deed.type === 'plan') {
    const stance = reading.mode === 'normal' ? reading.stance : undefined;
    const size = draft.size ?? reading.size;
    await start(
      api.startPlan({ request, size, language: reading.language, stance, autonomy, budget, ...origin(draft) }),
    );
  }
  if (deed.type === 'lab')
    await start(api.startLab({ lab: { question: request }, autonomy, budget, ...origin(draft) }));
  if (deed.type === 'babysit') showStarted(await api.startBabysit({ pull: deed.pull }));
  if (deed.type === 'resume') showStarted(await api.resume({ run: deed.run }));
  if (deed.type === 'lift') await api.liftOverrides({ ids: deed.ids });
  if (deed.type === 'status') showMostUrgent();
  return undefined;
}

function showMostUrgent(): void {
  const { runs } = useRuns.getState();
  const run =
    runs.find(({ dossiers }) => dossiers.length > 0) ?? runs.find(({ status }) => !hasEnded(status)) ?? runs[0];
  if (run) showRun(run.id);
}

function origin({ base, snapshot }: Draft): { base: string } | { snapshot: boolean } {
  return base ? { base } : { snapshot };
}

async function start(starting: Promise<RunSummary>): Promise<void> {
  // A refusal may mean that the settings have changed since they were shown.
  showStarted(await starting.finally(refreshProject));
  editDraft({ snapshot: false });
}
