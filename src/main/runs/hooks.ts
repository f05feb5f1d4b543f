// Answers the hooks that an agent's CLI waits on.
import type { ContextHooks } from '../agents/adapter.ts';
import { adapterFor } from '../agents/registry.ts';
import { getLane, type Project } from '../lanes/lane.ts';
import { getRun } from '../store/runs.ts';
import { findMeter, type Meter, updateMeter } from '../store/usage.ts';
import type { HookCall } from '../terminals/protocol.ts';
import { ruleOnCommand } from './command-guard.ts';
import { askForHandoff } from './handoff.ts';
import { inject } from './injection.ts';
import { readMeter } from './meters.ts';

// What the state of a turn may take of a reply that also holds the start of a conversation.
const TURN_SHARE = 0.3;

/** Throws when it cannot answer, and the host then falls back. `onChange` is given the run. */
export async function answerHook(project: Project, call: HookCall, onChange: (run: string) => void): Promise<unknown> {
  const meter = findMeter(project.store, call.terminal);
  if (!meter) throw new Error(`No agent was started in terminal ${call.terminal}.`);
  const { guard, context } = adapterFor(meter.assignment.agent, getRun(project.store, meter.run).settings);

  if (call.hook === guard?.hook) {
    const handoff = guard.isSubagent?.(call.payload)
      ? null
      : askForHandoff(project, readMeter(project, call.terminal) ?? meter);
    return guard.reply(handoff ?? ruleOnCommand(project, meter, guard.commandOf(call.payload), onChange));
  }
  const text = context && (await contextFor(project, meter, context, call.hook));
  return text ? context.reply(call.hook, text) : {};
}

async function contextFor(
  project: Project,
  meter: Meter,
  { hooks, limit }: ContextHooks,
  hook: string,
): Promise<string> {
  const lane = getLane(project, meter.run, meter.lane);
  const moment = hooks[hook] ?? 'turn';
  if (moment !== 'turn' || meter.isBriefed) return inject(project, lane, { moment, via: 'hook', limit });

  // The user started it with no prompt, or it has compacted its context and could not be told anything then.
  const first = await inject(project, lane, {
    moment: meter.contextLeft === null ? 'start' : 'compaction',
    via: 'hook',
    limit: Math.floor(limit * (1 - TURN_SHARE)),
  });
  const turn = await inject(project, lane, { moment, via: 'hook', limit: limit - first.length - 2 });
  updateMeter(project.store, meter.terminal, { isBriefed: true });
  return `${first}\n\n${turn}`.trim();
}
