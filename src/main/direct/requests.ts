// Changes to a direct run: one turn of an agent, then the project's checks. The user judges the result, as before.
import { type Dossier, STOP } from '#shared/dossier';
import { workSchema } from '#shared/job-results';
import { shortSha, someOf } from '#shared/text';
import type { FloorEdit } from '../lanes/commit.ts';
import type { Job } from '../runs/actions.ts';
import { describeRequests, subjectOf } from '../runs/change-requests.ts';
import { workAboveFloor } from '../runs/floor.ts';
import type { Flow } from '../runs/flow.ts';
import type { RunState } from '../runs/kind.ts';
import { ask, parseResult, perform } from '../runs/perform.ts';
import { renderPrompt } from '../runs/prompts.ts';
import { commitMessage, DIRECT_LANE as lane, type DirectRequest } from './context.ts';

const GATE_LANE = { name: 'gate', title: 'Gate', engineOnly: true };
const MAX_SUMMARY_LENGTH = 4000;

export interface Checked {
  commit: string;
  verified: string[];
  notVerified: string[];
  failure: string | null;
}

export function answerRequest(flow: Flow, run: RunState['run'], tip: string, request: DirectRequest): Checked {
  const commit = makeChanges(flow, run, tip, request);
  const { checks } = run.settings;
  const passed: string[] = [];
  let failure: string | null = null;
  if (checks.length > 0) perform(flow, 'lane', { ...GATE_LANE, at: commit });
  for (const { name, run: command, cwd, timeout: timeoutSeconds } of checks) {
    const check = { lane: GATE_LANE.name, gate: 'Changes', name, command, cwd, timeoutSeconds, commit };
    const { outcome, detail } = perform(flow, 'check', check);
    if (outcome === 'failed') {
      failure = `The check ${name} ${detail} on ${shortSha(commit)}. Its log is under Gates.`;
      break;
    }
    passed.push(name);
  }
  return {
    commit,
    failure,
    verified: passed.length > 0 ? [`These checks pass on ${shortSha(commit)}: ${passed.join(', ')}`] : [],
    notVerified: [
      'You drove this run, so no reviewer has read it',
      ...(checks.length === 0 ? ['The project has no checks set'] : []),
      ...(commit === tip ? ['The agent changed no file for your last request'] : []),
    ],
  };
}

function makeChanges(flow: Flow, run: RunState['run'], tip: string, request: DirectRequest): string {
  perform(flow, 'lane', { name: lane, title: run.title, at: tip });
  const prompt = (): string =>
    renderPrompt('direct-changes', { title: run.title, changes: describeRequests([request]) });
  const job: Job = { lane, role: 'worker', job: 'implement', assignment: request.agent, prompt, schema: workSchema };
  const { output } = workAboveFloor(
    flow,
    job,
    (turn) => perform(flow, 'job', turn),
    () => {},
  );
  const json = parseResult(output);
  const summary = json.ok ? workSchema.safeParse(json.value).data?.summary : undefined;

  const message = commitMessage(run.id, [subjectOf([request]), summary?.slice(0, MAX_SUMMARY_LENGTH)], request.agent);
  const { commit, floorEdits } = perform(flow, 'commit', { lane, message });
  if (floorEdits.length === 0 || ask(flow, floorDossier(floorEdits)).option === 'allow') return commit ?? tip;
  return perform(flow, 'commit', { lane, message, revert: floorEdits.map(({ path }) => path) }).commit ?? tip;
}

function floorDossier(edits: FloorEdit[]): Dossier {
  return {
    form: 'recommendation',
    gate: 'floor',
    title: `The agent changed ${someOf(edits.map(({ path }) => path))}`,
    why: 'A change to such a file always needs you.',
    verified: [{ text: 'The change is only in its lane, and has not been run or applied', passed: true }],
    risks: edits.map(({ path, kind }) => `${path}: ${kind}`),
    recommended: 'revert',
    confidence: 'low',
    rationale: 'Espalier cannot tell whether your comments called for it.',
    output: edits.map(({ excerpt }) => excerpt).join('') || undefined,
    lane,
    options: [
      { id: 'revert', label: 'Revert these files', effect: 'The rest of the change goes on the branch.' },
      { id: 'allow', label: 'Allow the edit', effect: 'It goes on the branch. Nothing runs or applies it.' },
      STOP,
    ],
  };
}
