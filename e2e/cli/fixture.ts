import { expect, onTestFinished } from 'vitest';
import { type ProjectOptions, TestProject, until } from '../support/project.ts';

export { task, until } from '../support/project.ts';

/** A project that is removed when the test ends. */
export async function createProject(options?: ProjectOptions) {
  const project = await TestProject.create(options);
  onTestFinished(() => project.dispose());
  return project;
}

/** Approves a plan, and returns while the command that hosts the engine is still running. */
export async function startApproved(project: TestProject, tasks: unknown[]) {
  const { data } = await project.cli('run', '--plan', project.plan(tasks));
  return { run: data.id, branch: data.branch, ...project.start('decide', data.dossiers[0].id, 'approve', '--json') };
}

export function callsOf(project: TestProject, job: string) {
  return project.calls().filter((call) => call.job === job);
}

/** Waits until the agent has been started for a job that many times. */
export async function awaitCalls(project: TestProject, job: string, count: number) {
  await until(() => callsOf(project, job).length >= count, `${count} ${job} calls`);
  return callsOf(project, job);
}

export function changedFiles(project: TestProject, run: { base: string; branch: string }) {
  return project.git('diff', '--name-only', run.base, run.branch).split('\n');
}

export async function expectNoLaneOrProcess(project: TestProject) {
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(project.git('branch', '--list', 'espalier-lane/*')).toBe('');
  await until(() => project.processes().length === 0, 'every process to end');
}
