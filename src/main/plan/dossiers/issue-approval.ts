// The stops of G1.5. Each closes by itself when the tracker says something else.
import type { Settings } from '#shared/config';
import { type Dossier, type DossierOption, type Evidence, STOP } from '#shared/dossier';
import type { Issue } from '#shared/forge';
import { someOf } from '#shared/text';

export const ISSUE_GATE = 'G1.5';

export type ApprovalLabels = NonNullable<NonNullable<Settings['issues']>['approval']>;

/** Why the run cannot start. Its dossier stays open for as long as the topic stays the same. */
export interface Hold {
  topic: string;
  dossier: Dossier;
}

const PROCEED: DossierOption = {
  id: 'proceed',
  label: 'Run without the approval',
  effect: 'Agents start on the first Wave. The report says that you decided so, and why.',
  // It takes the place of G1's button, where a second click must not get past this gate.
  note: 'required',
};

const BY_ITSELF = 'This closes by itself while the window is open; otherwise `espalier resume` looks again.';

/** Null when every issue is approved. A refusal outweighs an approval. */
export function holdOf(issues: Issue[], labels: ApprovalLabels): Hold | null {
  const refused = issues.filter((issue) => refusalOf(issue, labels));
  const waiting = issues.filter((issue) => !hasLabel(issue, labels.label));
  const verified = issues.map((issue) => evidenceOf(issue, labels));
  const topic = verified.map(({ text }) => text).join('\n');
  if (refused.length > 0) return { topic, dossier: refusedDossier(refused, verified) };
  if (waiting.length === 0) return null;
  return {
    topic,
    dossier: {
      ...waitingFor(labels),
      reason: 'missing_authority',
      title: `Waiting for the label "${labels.label}" on ${someOf(waiting.map(({ id }) => id))}`,
      verified,
      unblock: `Have the label added to ${waiting.map(({ url }) => url).join(' and ')}. ${BY_ITSELF}`,
    },
  };
}

export function unreadHold(ids: string[], labels: ApprovalLabels, problem: string): Hold {
  return {
    topic: 'unread',
    dossier: {
      ...waitingFor(labels),
      reason: 'missing_capability',
      title: `The labels of ${someOf(ids)} could not be read`,
      verified: [],
      unblock: `${problem} ${BY_ITSELF}`,
    },
  };
}

function waitingFor({ label }: ApprovalLabels): Pick<Dossier, 'gate' | 'why' | 'options'> & { form: 'blocked' } {
  const why = `In this project, work on an issue starts only once it has the label "${label}" (\`issues.approval\`).`;
  return { form: 'blocked', gate: ISSUE_GATE, why, options: [PROCEED, STOP] };
}

function refusedDossier(refused: Issue[], verified: Evidence[]): Dossier {
  return {
    form: 'recommendation',
    gate: ISSUE_GATE,
    title: `The tracker has turned down ${someOf(refused.map(({ id }) => id))}`,
    why: 'Only you can decide to go on against it.',
    verified,
    risks: ['The work may not be wanted, or not in this form'],
    recommended: STOP.id,
    confidence: 'high',
    rationale: `No worker has started on this revision. The reason may be in ${refused.map(({ url }) => url).join(' and ')}.`,
    options: [STOP, PROCEED],
  };
}

function evidenceOf(issue: Issue, labels: ApprovalLabels): Evidence {
  const refusal = refusalOf(issue, labels);
  if (refusal) return { text: `${issue.id} ${refusal}`, passed: false };
  const passed = hasLabel(issue, labels.label);
  return { text: `${issue.id} ${passed ? 'has' : 'does not have'} the label "${labels.label}"`, passed };
}

function refusalOf(issue: Issue, { rejected }: ApprovalLabels): string | null {
  const label = rejected.find((name) => hasLabel(issue, name));
  if (label) return `has the label "${label}"`;
  return issue.isOpen ? null : 'is closed';
}

function hasLabel({ labels }: Issue, name: string): boolean {
  // A name that was copied from a web page may hold a no-break space.
  const fold = (label: string): string => label.normalize('NFKC').toLowerCase();
  return labels.map(fold).includes(fold(name));
}
