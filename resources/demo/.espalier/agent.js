// A custom agent that follows a script instead of a model.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { experiments, findingsOf, proposal } from './experiments.js';
import { adjudication, notes, plan, sources, tests } from './script.js';

const {
  ESPALIER_JOB: job,
  ESPALIER_TASK: task,
  ESPALIER_OUTBOX: outbox,
  ESPALIER_PROMPT_FILE: promptFile,
} = process.env;
// Slow enough to watch.
const paceMs = Number(process.env.DEMO_PACE_MS ?? 450);

await say(dim('Scripted agent: no model is called.'));
if (job === 'scout' || job === 'analyse') {
  await act('Read', 'src/ledger.js and test/ledger.test.js');
  answer({ notes });
} else if (job === 'plan') {
  await act('Read', 'src/ledger.js');
  await say(`Whatever the request, this script plans "${plan.title}", in ${plan.tasks.length} tasks.`);
  answer(plan);
} else if (job === 'propose') {
  await act('Read', 'src/statements.js and bench.js');
  await say('Whatever the question, this script asks why the statements are slow.');
  answer(proposal);
} else if (job === 'hypothesis') {
  await experiment(experiments[task]);
  await act('Write', 'findings.json and findings.md');
  for (const [name, text] of Object.entries(findingsOf(task))) writeFileSync(join(outbox, name), text);
} else if (job === 'review') {
  await act('Read', 'the work under review');
  await say('Verdict: pass');
  answer({
    verdict: 'pass',
    confidence: 'high',
    rationale: 'Each task is small, keeps to its own files and has a test.',
  });
} else if (job === 'adjudicate') {
  await act('Read', 'src/csv.js and src/ledger.js');
  await say(adjudication.rationale);
  answer(adjudication);
} else if (task in sources) {
  await act('Read', job === 'repair' ? 'the failing output' : 'src/ledger.js');
  if (!existsSync(`test/${task}.test.js`)) await write(`test/${task}.test.js`, tests[task]);
  const prompt = readFileSync(promptFile, 'utf8');
  await write(`src/${task}.js`, sources[task](job, prompt));
  if (prompt.includes('root_cause')) answer({ root_cause: 'The total is rounded the wrong way.' });
  await say('Done. Everything works.');
} else {
  await say(`The script has no task named ${task}, so nothing was changed.`);
}

async function experiment({ path, edit, summary } = {}) {
  if (!path) return;
  await act('Read', path);
  const source = readFileSync(path, 'utf8');
  // A fork or a second attempt may start with the edit made.
  if (!readFileSync(promptFile, 'utf8').includes('Your lane starts with')) await write(path, edit(source));
  await say(summary);
}

async function write(path, text) {
  await act('Write', path);
  writeFileSync(path, text);
  for (const line of text.trimEnd().split('\n')) await say(dim(`  ${line}`), paceMs / 5);
}

function answer(result) {
  writeFileSync(join(outbox, 'result.json'), JSON.stringify(result));
}

function act(verb, subject) {
  return say(`\x1b[32m●\x1b[0m ${verb} ${subject}`);
}

function say(line, pauseMs = paceMs) {
  console.log(line);
  return sleep(pauseMs);
}

function dim(text) {
  return `\x1b[2m${text}\x1b[0m`;
}
