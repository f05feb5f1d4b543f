import { tagsOf, termsOf } from '#shared/contract';
import { surfaceIdOf } from '#shared/plan';
import type { PlanProgress } from '#shared/progress';
import type { ContractReport } from '#shared/report-contract';
import type { GateEntry } from '#shared/run';
import { traceCriteria } from '#shared/trace';

export function contractPart(
  progress: PlanProgress,
  gates: GateEntry[] = [],
  logOf?: (terminal: string) => string,
): ContractReport {
  const { plan, size, interview, contract } = progress;
  return {
    size: size ?? null,
    interview: interview.map(({ questions, answer }) => ({
      questions: questions.map(({ question, recommended }) => ({ question, recommended: recommended ?? null })),
      answer,
    })),
    surfaces: (plan?.surfaces ?? []).map((surface) => ({
      id: surface.id,
      tags: Object.fromEntries(tagsOf(surface)),
      terms: Object.fromEntries(termsOf(surface)),
      routes: surface.routes ?? [],
    })),
    contract_changes: contract?.changes ?? [],
    contract_gaps: contract?.gaps ?? [],
    criteria: traceCriteria(progress, gates).map(({ criterion, status, tasks }) => ({
      id: criterion.id,
      text: criterion.text,
      risk: criterion.risk,
      class: criterion.class ?? null,
      surface: surfaceIdOf(criterion) ?? null,
      source: criterion.source ?? [],
      after: criterion.after ?? [],
      status,
      tasks: tasks.map(({ state: { task, commits }, check }) => ({
        id: task.id,
        commits,
        check: check && {
          gate: check.gate,
          command: task.verify,
          commit: check.commit,
          log: (check.terminal && logOf?.(check.terminal)) ?? null,
        },
      })),
    })),
  };
}
