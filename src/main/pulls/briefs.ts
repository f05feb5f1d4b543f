// What the worker is told. Whatever came from GitHub is fenced, the names of checks and files too.
import type { Ran } from '../runs/checks.ts';
import { fence, renderPrompt } from '../runs/prompts.ts';
import { maxFixes, type PullRun } from './cycle.ts';
import type { Gathered } from './sight.ts';
import { describeFailure } from './work.ts';

export function fixBrief(run: PullRun, { failures, requests }: Gathered): string {
  const checks = failures.map(({ name, step, log }) =>
    fence(`Job: ${name}\nStep: ${step ?? '(not reported)'}\nCommit: ${run.cycle.head}\nThe end of its log:\n\n${log}`),
  );
  const reviews = requests.map(({ where, comments }, index) => {
    const said = comments.map(({ author, body }) => `${author} wrote:\n${body}`);
    return `### ${requestName(index)}\n\n${fence([where, ...said].join('\n\n'))}`;
  });
  return brief(run, checks.join('\n\n'), reviews.join('\n\n'));
}

export function rebasedBrief(run: PullRun, failure: Ran): string {
  return brief(
    run,
    `The branch has just been rebased, and this fails on it:\n\n${fence(describeFailure(failure))}`,
    '',
  );
}

export function requestName(index: number): string {
  return `R${index + 1}`;
}

function brief(run: PullRun, checks: string, reviews: string): string {
  const { cycle, input } = run;
  return renderPrompt('pull-fix', {
    number: String(input.number),
    fix: `${cycle.fixes + 1} of ${maxFixes(run)}`,
    checks: checks || '(none)',
    reviews: reviews || '(none)',
    note: cycle.note || '(none)',
  });
}
