import type { ReactNode } from 'react';
import type { Settings } from '#shared/config';
import { profileCommands, type ProfilesView } from '#shared/profiles';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { Problem } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';

const LIST = 'grid grid-cols-[fit-content(35%)_1fr] items-baseline gap-x-5 gap-y-1.5';

const loadProfiles = (): Promise<ProfilesView> => api.profiles();

/** What was detected in the repository, and its profiles. Given `settings`, also the commands that profiles run. */
export function ProjectGates({ settings }: { settings?: Settings }): ReactNode {
  const { value: view, problem } = useLoaded(loadProfiles);
  return (
    <Section title="Gates">
      <Problem message={problem} />
      <dl className={LIST}>
        {view?.found.map(({ label, text }) => (
          <Row key={label} label={label}>
            {text}
          </Row>
        ))}
        {profileCommands(settings ?? {}).map(({ label, command }) => (
          <Row key={label} label={label}>
            <code className="whitespace-pre-wrap">{command}</code>
          </Row>
        ))}
        {view?.suggestions.map((suggestion) => (
          <Row key={suggestion} label="Suggestion">
            <Prose text={suggestion} />
          </Row>
        ))}
      </dl>
      <details>
        <summary className="cursor-pointer text-dim">Profiles</summary>
        <p className="my-2 text-xs text-dim">
          A file in <code>.espalier/profiles/</code>, such as <code>verify/default.yaml</code>, adds or changes one.
        </p>
        <dl className={LIST}>
          {view?.profiles.map(({ kind, name, isOwn, summary }) => (
            <Row key={`${kind}/${name}`} label={`${kind}/${name}`}>
              {summary} {isOwn && <span className="text-dim">(this project’s)</span>}
            </Row>
          ))}
        </dl>
      </details>
    </Section>
  );
}

/** Services run outside the sandbox, so saving the form accepts them only in plain sight. */
export function ServicesChoice(props: {
  settings: Settings;
  value: boolean;
  onChange: (value: boolean) => void;
}): ReactNode {
  const { services } = props.settings;
  if (!services) return null;
  const variables = Object.entries(services.env).map(([name, value]) => `${name}=${value}`);
  return (
    <div>
      <label className="flex items-center gap-2">
        <input type="checkbox" checked={props.value} onChange={({ target }) => props.onChange(target.checked)} />
        Start services for each lane, outside the sandbox
      </label>
      <pre className="mt-1 pl-5 whitespace-pre-wrap text-dim">
        {[...variables, services.up, services.down].join('\n')}
      </pre>
    </div>
  );
}

function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="contents">
      <dt className="text-dim">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
