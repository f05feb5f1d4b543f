// How the npm scripts run other programs.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

// One more than there are cores, since a test spends part of its time waiting.
export const TEST_WORKERS = Math.min(availableParallelism() + 1, 6);

/**
 * Runs a program in the project's folder. When it fails, the script ends with its exit code.
 * @param {string[]} command
 * @param {Record<string, string>} [variables]
 * @returns {void}
 */
export function run([program = '', ...args], variables = {}) {
  const { status, error } = spawnSync(program, args, spawnOptions(variables));
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Like `run`, for a program that runs beside others. It rejects when the program fails.
 * @param {string[]} command
 * @param {Record<string, string>} [variables]
 * @returns {Promise<void>}
 */
export async function start([program = '', ...args], variables = {}) {
  const [status] = await once(spawn(program, args, spawnOptions(variables)), 'exit');
  if (status !== 0) throw new Error(`This failed: ${[program, ...args].join(' ')}`);
}

/**
 * Waits for every job, so that no install is left running. When one has failed, the script ends.
 * @param {Promise<unknown>[]} jobs
 * @returns {Promise<void>}
 */
export async function finishAll(jobs) {
  const failures = (await Promise.allSettled(jobs)).filter((result) => result.status === 'rejected');
  for (const { reason } of failures) console.error(reason.message);
  if (failures.length > 0) process.exit(1);
}

/**
 * @param {Record<string, string>} variables
 * @returns {import('node:child_process').CommonSpawnOptions}
 */
function spawnOptions(variables) {
  const PATH = [join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
  return { cwd: root, stdio: 'inherit', env: { ...process.env, PATH, ...variables } };
}

/** @returns {boolean} */
export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/**
 * @param {string[]} command
 * @returns {string[]} the command, under Xvfb where there is no display
 */
export function withDisplay(command) {
  return hasDisplay() ? command : ['xvfb-run', '-a', '-s', '-screen 0 1920x1080x24', ...command];
}
