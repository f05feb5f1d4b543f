// Counts what agents report of their use. It reads each terminal's events once, whether or not a job is under way.
import { describeAssignment } from '#shared/config';
import type { Usage } from '../agents/adapter.ts';
import { adapterFor } from '../agents/registry.ts';
import type { Project } from '../lanes/lane.ts';
import type { Store } from '../store/open.ts';
import { saveQuota } from '../store/quotas.ts';
import { getRun } from '../store/runs.ts';
import { findMeter, listMeters, listUnreadMeters, type Meter, recordUsage, updateMeter } from '../store/usage.ts';
import { readEvents } from '../terminals/logs.ts';

const LOW_CONTEXT = 0.2;

export function isLowOnContext({ contextLeft }: Meter): boolean {
  return contextLeft !== null && contextLeft <= LOW_CONTEXT;
}

/** Counts what was reported while no engine was there. */
export function readAllMeters(project: Project): void {
  for (const { terminal } of listUnreadMeters(project.store)) readMeter(project, terminal);
}

/** The terminal's meter, brought up to date. */
export function readMeter({ store, terminals }: Project, terminal: string): Meter | undefined {
  const meter = findMeter(store, terminal);
  if (!meter || meter.read === null) return meter;
  const { events, next } = readEvents(terminals.files(terminal).events, meter.read);
  if (events.length === 0) return meter;

  const { conversation } = adapterFor(meter.assignment.agent, getRun(store, meter.run).settings);
  store.transaction(() => {
    for (const event of events.filter((each) => each.type === 'hook')) {
      for (const heard of conversation?.fromHook(event.name, event.payload, event.at) ?? []) {
        if (heard.type === 'usage') count(store, meter, heard, event.at);
        if (heard.type === 'compacted') meter.isBriefed = false;
      }
    }
    if (meter.handoff === 'declined' && !isLowOnContext(meter)) meter.handoff = null;
    meter.read = events.at(-1)?.type === 'exit' ? null : next;
    updateMeter(store, terminal, meter);
  });
  return meter;
}

function count(store: Store, meter: Meter, { request, totalCostUsd, contextLeft, quota }: Usage, at: number): void {
  const { conversation, run, lane, assignment } = meter;
  const whose = { conversation, run, lane, agent: assignment.agent, at };
  if (request) recordUsage(store, { ...whose, ...request });
  if (totalCostUsd !== undefined && totalCostUsd !== meter.totalCostUsd) {
    const before = meter.totalCostUsd ?? carriedOver(store, meter, totalCostUsd);
    // A total that falls has started again, as when the user clears the conversation.
    const costUsd = totalCostUsd < before ? totalCostUsd : totalCostUsd - before;
    recordUsage(store, { ...whose, id: `${meter.terminal} ${at} ${totalCostUsd}`, costUsd });
    meter.totalCostUsd = totalCostUsd;
  }
  meter.contextLeft = contextLeft ?? meter.contextLeft;
  if (quota) saveQuota(store, describeAssignment(assignment), { remaining: quota.left, resetsAt: quota.resetsAt });
}

/** A resumed CLI counts on from where one of its earlier processes ended, or from nothing if that was killed. */
function carriedOver(store: Store, { run, conversation }: Meter, firstTotal: number): number {
  const earlier = listMeters(store, run).filter((other) => other.conversation === conversation);
  return Math.max(0, ...earlier.map(({ totalCostUsd }) => totalCostUsd ?? 0).filter((total) => total <= firstTotal));
}
