// What a CLI would have reported, for tests whose agents are scripts.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { APP_ROOT, ELECTRON, type TestProject } from './project.ts';

export function writeToStore(project: TestProject, sql: string) {
  const [name] = readdirSync(join(project.data, 'projects'));
  const database = join(project.data, 'projects', name, 'espalier.db');
  const script = 'new (require("better-sqlite3"))(process.argv[1]).exec(process.argv[2])';
  execFileSync(ELECTRON, ['-e', script, database, sql], { cwd: APP_ROOT, env: { ELECTRON_RUN_AS_NODE: '1' } });
}

/** 1,200 tokens and $0.25 for each job of this agent. */
export function reportUsage(project: TestProject, agent: string) {
  writeToStore(
    project,
    `INSERT INTO usage SELECT attempt, key, run, about ->> 'lane', '${agent}', 100, 1000, 100, 0.25, started_at
     FROM steps WHERE type = 'job' AND about ->> '$.assignment.agent' = '${agent}'`,
  );
}
