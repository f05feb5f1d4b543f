// All of this is an agent's own text, so none of it becomes markup, a link or an image.
import { type ReactNode, useCallback } from 'react';
import { FINDING_TYPES, type Findings, type FindingType, type KeptFindings, type LabUnit } from '#shared/lab';
import { api, desktop } from '../../app/connection.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { useLoaded } from '../../ui/async.ts';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';

const TITLES: Record<FindingType, string> = { discovery: 'Discoveries', null_result: 'Null results', error: 'Errors' };

export function FindingsView({ run, unit }: { run: string; unit: LabUnit }): ReactNode {
  if (unit.findings) return <Reported key={`${unit.id} ${unit.attempt}`} run={run} unit={unit} />;
  if (unit.outcome) return <Empty>It left no findings. Its terminal shows how far it got.</Empty>;
  return <Empty>Findings are due. They show here as soon as its agent has reported.</Empty>;
}

function Reported({ run, unit: { id, agent } }: { run: string; unit: LabUnit }): ReactNode {
  const { value, problem } = useLoaded(useCallback(() => api.findings({ run, hypothesis: id }), [run, id]));
  if (problem) return <Problem message={problem} />;
  if (value === null) return <Empty>Its findings are no longer on disk.</Empty>;
  if (!value) return <Loading what="the findings" />;

  const { findings, status } = value.findings;
  return (
    <div className="flex min-w-0 flex-col gap-3">
      {FINDING_TYPES.map((type) => (
        <Group key={type} title={TITLES[type]} findings={findings.filter((finding) => finding.type === type)} />
      ))}
      {value.artifacts.length > 0 && (
        <Section title="Artifacts">
          {value.artifacts.map((artifact, index) => (
            <Artifact key={index} {...artifact} />
          ))}
        </Section>
      )}
      <details className="text-xs text-dim">
        <summary className="cursor-pointer rounded-sm">Method and full text</summary>
        <pre className="mt-1.5 whitespace-pre-wrap text-text">{value.markdown}</pre>
      </details>
      <p className="text-xs text-dim">
        Reported as {status} by {agent}, in its own words. Not verified.
      </p>
    </div>
  );
}

function Group({ title, findings }: { title: string; findings: Findings['findings'] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Section title={title}>
      {findings.map(({ summary, detail, evidence = [] }, index) => (
        <div key={index} className="flex flex-col gap-0.5">
          <Prose text={summary} />
          <span className="text-dim">{detail && <Prose text={detail} />}</span>
          <code className="whitespace-pre-wrap text-dim">{evidence.join('\n')}</code>
        </div>
      ))}
    </Section>
  );
}

function Artifact({ name, path, problem }: KeptFindings['artifacts'][number]): ReactNode {
  const copy = (text: string): Promise<void> => desktop.copyText(text).then(() => notify(`Copied \`${text}\``));
  return (
    <p className="text-xs text-dim">
      <code className="mr-2 text-text">{name}</code>
      {path ? (
        <button type="button" className="link" onClick={() => attempt(() => copy(path))}>
          copy its path
        </button>
      ) : (
        problem
      )}
    </p>
  );
}
