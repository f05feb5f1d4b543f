import { type LabFile, labSchema } from '#shared/lab';
import { judgeCommand } from '../guard/policy/judge.ts';
import { scopeProblem } from '../runs/scope.ts';
import { type Checked, checkShape } from '../support/typed-file.ts';

export function validateLab(raw: unknown): Checked<LabFile> {
  const shaped = checkShape(labSchema, raw, placeOf);
  if (!shaped.ok) return shaped;
  const { metric, protect } = shaped.value;
  const problems = protect.flatMap((entry) => {
    const problem = entry.startsWith('!') ? 'is an exclusion; list only what is protected' : scopeProblem(entry);
    return problem ? `"${entry}" in \`protect\` ${problem}.` : [];
  });
  const ruling = metric && judgeCommand(metric.command, { hasServices: true });
  if (ruling?.decision === 'deny') problems.push(`The metric's command is refused. ${ruling.reason}`);
  return problems.length > 0 ? { ok: false, problems } : shaped;
}

function placeOf(path: PropertyKey[]): string {
  const [section, index, ...rest] = path;
  if (section === 'hypotheses' && typeof index === 'number') {
    return rest.length > 0 ? `\`${rest.join('.')}\` of hypothesis ${index + 1}` : `Hypothesis ${index + 1}`;
  }
  return path.length > 0 ? `\`${path.join('.')}\`` : 'The lab';
}
