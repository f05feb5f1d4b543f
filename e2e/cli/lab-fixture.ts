import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { ReportUnit } from '#shared/report-lab';
import type { TestProject } from '../support/project.ts';
import { createProject } from './fixture.ts';

/** The metric reads what the build made, so load cannot change it. */
export const metric = { command: 'sh bench.sh', goal: 'min', runs: 6 };

const HELPERS = `{
  report: (turn, rest = {}, folder = turn.env.ESPALIER_OUTBOX) => {
    const findings = [{ type: 'discovery', summary: turn.task + ' found something' }];
    const headings = ['Hypothesis', 'Method', 'Discoveries', 'Null results', 'Errors', 'Evidence', 'Attribution'];
    turn.write(folder + '/findings.json', JSON.stringify({ status: 'completed', findings, artifacts: [], ...rest }));
    turn.write(folder + '/findings.md', headings.map((heading) => '## ' + heading + '\\n\\nBy ' + turn.task).join('\\n\\n'));
  },
  cost: (turn, value) => turn.write('cost.txt', value + '\\n'),
}`;

/** `lanes` is the source of an object with a function for each hypothesis, given the turn and the helpers above. */
export function createLabProject(lanes: string, { config = {}, files = {}, others = '' } = {}) {
  return createProject({
    files: { 'cost.txt': '100\n', 'bench.sh': 'cat built.txt\n', '.gitignore': 'built.txt\n.env\n', ...files },
    config: { checks: { test: 'cp cost.txt built.txt && test ! -f broken.txt' }, ...config },
    behaviour: `{ hypothesis: (turn) => (${lanes})[turn.task](turn, ${HELPERS}), ${others} }`,
  });
}

/** Writes a lab file outside the repository, and returns its path. Only `stuck` has a timeout that load could reach. */
export function labFile(project: TestProject, ids: string[], rest: Record<string, unknown> = { metric }) {
  const file = join(project.folder, 'lab.yaml');
  const hypotheses = ids.map((id) => ({ id, text: `Try ${id}`, timeout: id === 'stuck' ? '1s' : undefined }));
  writeFileSync(file, stringify({ question: 'Why is it slow?', hypotheses, ...rest }));
  return file;
}

export function unitsOf(report: { units: ReportUnit[] }) {
  return Object.fromEntries(report.units.map((unit) => [unit.hypothesis_id, unit]));
}
