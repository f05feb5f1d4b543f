// A virtual display for one test worker. Windows that share a display take each other's focus and clipboard.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

export async function openDisplay() {
  // It picks a free number and prints it when it is ready. Without -noreset it would restart between two apps.
  const flags = ['-displayfd', '1', '-screen', '0', '1920x1080x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(server, 'spawn');
  for await (const number of createInterface(server.stdout)) return { name: `:${number}`, close: () => server.kill() };
  throw new Error(`Xvfb did not start. To see why, run: Xvfb ${flags.join(' ')}`);
}
