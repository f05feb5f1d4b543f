// The human floor: a command or an edit that cannot be undone waits for the user, at every autonomy level.
import { type Dossier, STOP } from '#shared/dossier';
import { headline, someOf } from '#shared/text';
import type { FloorEdit } from '../lanes/commit.ts';
import type { AskedCommand, Job, JobResult } from './actions.ts';
import type { Flow } from './flow.ts';
import { ask, type WayOut } from './perform.ts';
import { renderPrompt } from './prompts.ts';

/**
 * Runs a worker's job. For each command that it was stopped from running, the user is asked, and the agent gets
 * one more turn with the answers. An approval lets that very command through once.
 */
export function workAboveFloor(
  flow: Flow,
  job: Job,
  runJob: (job: Job) => JobResult,
  onAsking: (about: string) => void,
): JobResult {
  const refused = new Set<string>();
  let result = runJob(job);
  for (;;) {
    const asked = result.asked.filter(({ command }) => !refused.has(command));
    if (asked.length === 0) return result;

    const answers = asked.map((request) => {
      onAsking(`Wants to run ${headline(request.command)}`);
      const { option, note } = ask(flow, floorDossier(job, request, result.terminal));
      if (option !== 'allow') refused.add(request.command);
      return { command: request.command, allowed: option === 'allow', note };
    });
    const commands = (allowed: boolean): string[] =>
      answers.filter((answer) => answer.allowed === allowed).map(({ command }) => command);
    const prompt = (): string =>
      renderPrompt(
        'floor-answer',
        { job: job.prompt(), notes: answers.flatMap(({ note }) => note || []).join('\n\n') || '(none)' },
        { approved: commands(true).join('\n\n'), refused: commands(false).join('\n\n') },
      );
    const followUp = runJob({ ...job, fresh: false, prompt, approved: commands(true) });
    result = { ...followUp, output: followUp.output ?? result.output };
  }
}

function floorDossier({ assignment, task, lane }: Job, { command, reason }: AskedCommand, terminal: string): Dossier {
  return {
    form: 'recommendation',
    gate: 'floor',
    title: `${assignment.agent} wants to run: ${headline(command)}`,
    why: `${reason} That holds at every autonomy level.`,
    verified: [{ text: 'The command was stopped before it ran', passed: true, terminal }],
    risks: [
      'It would run on work that has not passed its gate yet',
      'It has only the credentials that you have granted to the sandbox',
    ],
    recommended: 'refuse',
    confidence: 'medium',
    rationale: 'You can run it yourself once you have reviewed the branch.',
    output: command,
    task,
    lane,
    options: [
      {
        id: 'refuse',
        label: 'Refuse it',
        effect: 'The agent goes on without it. It costs no repair.',
        note: 'optional',
      },
      {
        id: 'allow',
        label: 'Allow it once',
        effect: 'The agent may run exactly this command, one time.',
        note: 'optional',
      },
      STOP,
    ],
  };
}

export function floorEditsDossier(
  subject: string,
  edits: FloorEdit[],
  wayOut: Partial<Pick<WayOut, 'task' | 'lane' | 'option'>>,
): Dossier {
  return {
    form: 'recommendation',
    gate: 'floor',
    title: `${subject} changed ${someOf(
      edits.map(({ path }) => path),
      3,
    )}`,
    why: 'Such a file can act outside the repository, and nothing that you approved lists it. That needs you at every autonomy level.',
    verified: [{ text: 'The change is only in its lane. Nothing has been verified or landed with it', passed: true }],
    risks: edits.map(({ path, kind }) => `${path} is a ${kind} file`),
    recommended: 'revert',
    confidence: 'low',
    rationale: 'Read the change. If the work needs it, allow it; if not, the rest is verified without it.',
    output: edits.map(({ excerpt }) => excerpt).join('\n'),
    task: wayOut.task,
    lane: wayOut.lane,
    options: [
      {
        id: 'revert',
        label: 'Revert those files',
        effect: 'Keeps the rest and verifies it. The edits are saved under a ref.',
      },
      {
        id: 'allow',
        label: 'Allow this change',
        effect: 'Covers these files as they are now. A further edit asks again.',
        note: 'optional',
      },
      ...(wayOut.option ? [wayOut.option] : []),
      STOP,
    ],
  };
}
