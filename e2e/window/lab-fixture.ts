import type { Page } from '@playwright/test';
import type { ProjectOptions } from '../support/project.ts';

export const MARKUP = '<img src="http://127.0.0.1:9/x.png"> ![x](http://127.0.0.1:9/y.png)';

// A shell script, which starts so quickly that only the lane that sleeps can time out, however loaded the machine.
const AGENT = `
echo "at work on $ESPALIER_TASK"
case "$ESPALIER_TASK" in
  faster*) echo 20 > cost.txt ;;
  unchanged*) echo idea > notes.txt ;;
  failing*) echo 5 > cost.txt; touch broken.txt ;;
  editing*) echo 'echo 1' > bench.sh ;;
  silent*) echo 10 > cost.txt; exit 0 ;;
  sleeping*) exec sleep 600 ;;
  asking*) echo draft | tee draft.txt >> README.md; echo 'Which cost?'; read cost; echo "$cost" > cost.txt ;;
  *) echo "$ESPALIER_TASK" >> notes.txt ;;
esac
cd "$ESPALIER_OUTBOX"
printf '## %s\\n\\n' Hypothesis Method Discoveries 'Null results' Errors Evidence Attribution > findings.md
cat > findings.json <<END
{ "status": "completed", "artifacts": [],
  "findings": [{ "type": "discovery", "summary": "Found by $ESPALIER_TASK", "evidence": ["cost.txt:1"],
    "detail": ${JSON.stringify(MARKUP)} }] }
END
`;

/** Its metric, `sh bench.sh`, prints a file, so load cannot change it. */
export function labProject(behaviour = '{}'): ProjectOptions {
  const script = { command: ['node', 'tools/agent.js'] };
  const shell = { command: ['sh', 'tools/lab.sh'] };
  return {
    behaviour,
    files: { 'cost.txt': '100\n', 'bench.sh': 'cat cost.txt\n', 'tools/lab.sh': AGENT },
    config: {
      checks: { test: 'test ! -f broken.txt' },
      agents: { first: script, second: script, quick: shell, other: shell },
      roles: { lead: 'first', worker: 'quick', adviser: 'second' },
    },
  };
}

export function row(page: Page, text: string) {
  return page
    .getByRole('table', { name: 'Hypotheses' })
    .getByRole('row')
    .filter({ has: page.getByTitle(text, { exact: true }) });
}

export function field(page: Page, label: string) {
  return page.getByLabel(label, { exact: true });
}

export function tab(page: Page, name: string) {
  return page.getByRole('tablist', { name: 'Views of the run' }).getByRole('tab', { name });
}

export async function runFromPalette(page: Page, label: string) {
  await page.getByRole('button', { name: /^Search or run a command/ }).click();
  await page.getByRole('option', { name: label }).click();
}

export async function confirm(page: Page, action: string) {
  await page.getByRole('dialog').getByRole('button', { name: action }).click();
}

export async function openLabForm(page: Page) {
  await page.getByRole('radio', { name: 'Race hypotheses' }).check();
}
