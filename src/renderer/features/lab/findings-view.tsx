// All of this is an agent's own text, so none of it becomes markup or loads anything.
import { type ReactNode, useCallback } from 'react';
import { FINDING_TYPES, type Findings, type FindingType, type KeptFindings } from '#shared/lab';
import { api, desktop } from '../../app/connection.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { useLoaded } from '../../ui/async.ts';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';
import { useChanges } from '../changes/use-changes.ts';
import { showChanges } from '../run/store.ts';
import type { UnitProps } from './store.ts';

const TITLES: Record<FindingType, string> = { discovery: 'Discoveries', null_result: 'Null results', error: 'Errors' };

type Props = Omit<UnitProps, 'lab'>;

export function FindingsView({ detail, unit }: Props): ReactNode {
  if (unit.findings) return <Reported key={`${unit.id} ${unit.attempt}`} detail={detail} unit={unit} />;
  if (unit.outcome) return <Empty>It left no findings. Its terminal shows how far it got.</Empty>;
  return <Empty>Findings are due. They show here as soon as its agent has reported.</Empty>;
}

function Reported({ detail, unit: { id } }: Props): ReactNode {
  const run = detail.run.id;
  const changed = useChanges(detail, id).value?.map(({ path }) => path) ?? [];
  const { value, problem } = useLoaded(useCallback(() => api.findings({ run, hypothesis: id }), [run, id]));
  if (problem) return <Problem message={problem} />;
  if (value === null) return <Empty>Its findings are no longer on disk.</Empty>;
  if (!value) return <Loading what="the findings" />;

  const { findings, status } = value.findings;
  return (
    <div className="flex min-w-0 flex-col gap-3">
      {FINDING_TYPES.map((type) => (
        <Group
          key={type}
          title={TITLES[type]}
          id={id}
          changed={changed}
          findings={findings.filter((finding) => finding.type === type)}
        />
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
        The agent’s own words, not verified.{status !== 'completed' && ` It reported its work as ${status}.`}
      </p>
    </div>
  );
}

interface Lane {
  id: string;
  /** The files that it changed. */
  changed: string[];
}

function Group({ title, findings, ...lane }: Lane & { title: string; findings: Findings['findings'] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Section title={title}>
      {findings.map(({ summary, detail, evidence = [] }, index) => (
        <div key={index} className="flex flex-col gap-0.5">
          <Prose text={summary} />
          <span className="text-dim">{detail && <Prose text={detail} />}</span>
          {evidence.map((text, position) => (
            <Evidence key={position} {...lane} text={text} />
          ))}
        </div>
      ))}
    </Section>
  );
}

/** One that names a changed file, with or without a line, opens that file's diff. */
function Evidence({ id, changed, text }: Lane & { text: string }): ReactNode {
  const path = text.replace(/:\d[\d:-]*$/, '');
  if (!changed.includes(path)) return <code className="whitespace-pre-wrap text-dim">{text}</code>;
  return (
    <button
      type="button"
      className="link max-w-full self-start truncate font-mono text-xs"
      onClick={() => showChanges(id, path)}
    >
      {text}
    </button>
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
