// Where a cycle stops for the user. It goes on watching while one of these is open.
import { type DossierOption, type Evidence, STOP } from '#shared/dossier';
import { describeFixes, type Remaining } from '#shared/pull';
import { count, shortSha } from '#shared/text';
import { type Hold, maxFixes, type PullRun } from './cycle.ts';
import type { Parent, Sight } from './sight.ts';

const MAX_LISTED = 12;

const WATCH: DossierOption = {
  id: 'watch',
  label: 'Leave it to me, and keep watching',
  effect: 'Asks again only when something else remains.',
};
const END: DossierOption = {
  id: 'end',
  label: 'End the cycle',
  effect: 'Stops watching. The pull request stays as it is.',
};

export function pushedHold({ input, cycle }: PullRun, foreign: string): Hold {
  const [theirs, ours] = [shortSha(foreign), shortSha(cycle.head)];
  return {
    kind: 'pushed',
    topic: `pushed ${foreign}`,
    dossier: {
      form: 'recommendation',
      gate: 'blocked',
      title: `Someone else pushed to ${input.branch}`,
      why: 'Espalier pushes only over the commit that it expects, and two writers on one branch undo each other’s work.',
      verified: [
        { text: `The branch is at ${theirs}, where Espalier expected ${ours}`, passed: false },
        { text: 'Nothing has been pushed over their commits', passed: true },
      ],
      risks: [
        'Their code will run in the sandbox',
        'If they are still at work, a later rebase moves the branch under them',
      ],
      recommended: 'continue',
      confidence: 'medium',
      rationale: `If you know the push, go on from it. \`git log ${ours}..${theirs}\` shows it.`,
      options: [
        { id: 'continue', label: `Go on from ${theirs}`, effect: 'Keeps their commits, and the count of fixes.' },
        END,
        STOP,
      ],
    },
  };
}

export function parentHold({ number, trouble }: Parent): Hold {
  return {
    kind: 'parent',
    topic: `parent ${number}`,
    dossier: {
      form: 'blocked',
      gate: 'blocked',
      reason: 'missing_input',
      title: `It waits on its stack: ${trouble}`,
      why: 'A stack is mended from the bottom. A fix here would be spent on a fault that is not this pull request’s.',
      verified: [{ text: `${trouble}, and no cycle is at work on it`, passed: false }],
      unblock: `Mend it, or babysit it too, from the board or with \`espalier babysit ${number} --stack\`. This cycle then goes on by itself.`,
      options: [
        WATCH,
        { id: 'ignore', label: 'Do not wait', effect: 'Fixes and rebases this one, whatever is below it.' },
        END,
        STOP,
      ],
    },
  };
}

export function capHold(run: PullRun, remaining: Remaining[]): Hold {
  const { fixes, number } = run.cycle;
  return {
    kind: 'cap',
    topic: `cap ${number}`,
    dossier: {
      form: 'recommendation',
      gate: 'G3',
      title: `The fix cap is reached: ${describeFixes({ fixes, maxFixes: maxFixes(run) })}`,
      why: 'Only you start a new cycle. Until then Espalier watches, replies and rebases, and pushes no fix.',
      verified: [{ text: `Pushed ${count(fixes, 'fix', 'fixes')}`, passed: true }, ...toEvidence(remaining)],
      risks: ['More fixes made the same way may miss the cause as these did'],
      recommended: 'watch',
      confidence: 'medium',
      rationale: 'Read what remains first. A new cycle is worth it when you can say in a note what the worker missed.',
      options: [
        { ...WATCH, effect: 'Pushes no further fix in this cycle.' },
        {
          id: 'new-cycle',
          label: 'Start a new cycle',
          effect: `Allows ${count(maxFixes(run), 'more fix', 'more fixes')}. The worker gets your note.`,
          note: 'optional',
        },
        END,
        STOP,
      ],
    },
  };
}

export function leftHold({ cycle }: PullRun, sight: Sight, remaining: Remaining[]): Hold {
  const [first, ...others] = remaining.map(({ text }) => text);
  const retry: DossierOption = {
    id: 'retry',
    label: 'Try again',
    effect: 'Repeats what did not help, with your note. Nothing is rerun twice.',
    note: 'optional',
  };
  const needsAccount = sight.failures.some((failure) => failure.class === 'account');
  return {
    kind: 'left',
    topic: ['left', cycle.head, first, ...others].join('\n'),
    dossier: {
      form: 'blocked',
      gate: 'blocked',
      reason: needsAccount ? 'missing_authority' : 'missing_input',
      title: `${first}${others.length > 0 ? `, and ${others.length} more` : ''}`,
      why: 'Espalier has done what it may about what remains.',
      verified: [...toEvidence(remaining), ...cycle.setbacks],
      unblock: 'Deal with it on GitHub or in the branch. Espalier keeps watching, and goes on by itself.',
      options: [WATCH, ...(cycle.setbacks.length > 0 ? [retry] : []), END, STOP],
    },
  };
}

function toEvidence(remaining: Remaining[]): Evidence[] {
  const texts = remaining.slice(0, MAX_LISTED).map(({ text }) => text);
  if (remaining.length > MAX_LISTED) texts.push(`${remaining.length - MAX_LISTED} more remain`);
  return texts.map((text) => ({ text, passed: false }));
}
