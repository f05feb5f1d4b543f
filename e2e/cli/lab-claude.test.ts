import { expect } from 'vitest';
import { FINDINGS_HEADINGS } from '#shared/lab';
import { bash } from '../support/model/script.ts';
import { test, WORKER_ONLY } from './agent-fixture.ts';
import { labFile } from './lab-fixture.ts';

test('Claude Code is held to the command policy in a lab, and is asked for the findings that it forgot', async ({
  withAgents,
}) => {
  const { project, turns } = await withAgents({
    config: WORKER_ONLY,
    script: {
      hypothesis: (turn) => [turn.write('fix.txt'), bash('git push')],
      invalidFindings: (turn) => [
        turn.output('findings.json', JSON.stringify({ status: 'completed', findings: [], artifacts: [] })),
        turn.output('findings.md', FINDINGS_HEADINGS.map((heading) => `# ${heading}`).join('\n')),
      ],
    },
  });
  const lab = await project.cli('lab', labFile(project, ['one'], {}));
  expect(await project.report(lab.data.id)).toMatchObject({
    leader: 'one',
    units: [{ agent: 'claude', outcome: 'reported', change: { files: 1 } }],
    denials: [{ task: 'one', command: 'git push', decision: 'deny' }],
  });
  expect(turns().map(({ job }) => job)).toEqual(['hypothesis', 'invalidFindings']);
});
