import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { readOrEmpty } from '../support/read.ts';
import { TERMINAL_VARIABLE } from './protocol.ts';

const GRACE_MS = 1500;
const GIVE_UP_MS = 5000;
const POLL_MS = 20;
// In /proc/<pid>/stat, counted from the state.
const START_TIME_FIELD = 19;

interface Process {
  pid: number;
  parent: number;
  /** The session on Linux, the process group elsewhere. */
  leader: number;
  environment: string;
}

/**
 * Ends every process of a terminal: those in its session, those that carry its variable, and their descendants.
 * Each is asked once and, after a grace period, killed.
 */
export async function endProcessTree(terminal: string, leader?: number): Promise<void> {
  const started = performance.now();
  // One terminal's id can be the start of another's.
  const marker = new RegExp(`${TERMINAL_VARIABLE}=${terminal}(?![\\w-])`);
  // Whoever knows the leader has started it, so no process that is older than this one can be the terminal's.
  const since = leader === undefined ? 0 : (readLinuxStat('self')?.startedAt ?? 0);
  let known = new Set<number>();
  for (;;) {
    const members = findMembers(await listProcesses(since), marker, leader, known);
    const waited = performance.now() - started;
    if (members.size === 0 || waited > GIVE_UP_MS) return;
    for (const pid of members) {
      if (waited > GRACE_MS) send(pid, 'SIGKILL');
      // An interactive shell ignores TERM, and a daemon ignores HUP.
      else if (!known.has(pid)) send(pid, 'SIGTERM', 'SIGHUP');
    }
    known = members;
    await sleep(POLL_MS);
  }
}

function findMembers(all: Process[], marker: RegExp, leader: number | undefined, known: Set<number>): Set<number> {
  const direct = all.filter(
    (entry) => entry.leader === leader || known.has(entry.pid) || marker.test(entry.environment),
  );
  const members = new Set(direct.map(({ pid }) => pid));
  const children = Map.groupBy(all, ({ parent }) => parent);
  // A set's iterator also visits what is added on the way.
  for (const pid of members) for (const child of children.get(pid) ?? []) members.add(child.pid);
  members.delete(process.pid);
  return members;
}

async function listProcesses(since: number): Promise<Process[]> {
  if (process.platform === 'linux') return readdirSync('/proc').flatMap((name) => readLinuxProcess(name, since));
  const { stdout } = await promisify(execFile)('ps', ['-xEww', '-o', 'pid=,ppid=,pgid=,stat=,command='], {
    maxBuffer: Infinity,
  });
  return stdout.split('\n').flatMap((line) => {
    const [pid, parent, leader, state] = line.trim().split(/\s+/, 4);
    if (!state || state.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), leader: Number(leader), environment: line }];
  });
}

function readLinuxProcess(name: string, since: number): Process[] {
  const stat = /^\d+$/.test(name) ? readLinuxStat(name) : null;
  // Kernel threads have no session.
  if (!stat || stat.leader === 0 || stat.startedAt < since) return [];
  const environment = readOrEmpty(`/proc/${name}/environ`);
  return [{ pid: Number(name), parent: stat.parent, leader: stat.leader, environment }];
}

/** Null for a process that has ended. `startedAt` is in clock ticks since boot. */
function readLinuxStat(name: string): { parent: number; leader: number; startedAt: number } | null {
  const stat = readOrEmpty(`/proc/${name}/stat`);
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, parent, , session] = fields;
  if (!state || state === 'Z') return null;
  return { parent: Number(parent), leader: Number(session), startedAt: Number(fields[START_TIME_FIELD]) };
}

function send(pid: number, ...signals: NodeJS.Signals[]): void {
  try {
    for (const signal of signals) process.kill(pid, signal);
  } catch {
    // It ended by itself.
  }
}
