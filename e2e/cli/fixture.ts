import { onTestFinished } from 'vitest';
import { type ProjectOptions, TestProject } from '../support/project.ts';

export { task, until } from '../support/project.ts';

/** A project that is removed when the test ends. */
export async function createProject(options?: ProjectOptions) {
  const project = await TestProject.create(options);
  onTestFinished(() => project.dispose());
  return project;
}
