import { applyPatch, type StructuredPatch, structuredPatch } from 'diff';
import { type ReactNode, useCallback } from 'react';
import type { KnowledgeFile, KnowledgeListing } from '#shared/knowledge';
import { api } from '../../app/connection.ts';
import { useAction, useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { Document } from './document.tsx';
import { type Draft, refreshMemory, setDraft, useMemory } from './store.ts';

const MAX_PROBLEMS_SHOWN = 5;

export function FilePane({ path, listing }: { path: string; listing: KnowledgeListing }): ReactNode {
  const revision = useMemory((state) => state.revision);
  const draft = useMemory((state) => state.drafts[path]);
  const read = useCallback(() => api.readKnowledge({ path }), [path]);
  const { value: file, problem } = useLoaded(read, revision);
  const saving = useAction();
  const hasChanged = draft && file !== undefined && file?.version !== draft.base?.version && !saving.isPending;
  const problems = listing.problems
    .filter((each) => each.file === path)
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ line, message }) => (line === null ? message : `Line ${line}: ${message}`));

  const save = async ({ text, base }: Draft): Promise<void> => {
    const saved = await api.saveKnowledge({ path, text, version: base?.version ?? null }).finally(refreshMemory);
    const typed = useMemory.getState().drafts[path]?.text ?? text;
    setDraft(path, typed === text ? undefined : { text: typed, base: saved });
  };

  return (
    <section aria-label="File" className="flex min-w-0 flex-1 flex-col gap-2">
      <div className="flex h-[33.5px] shrink-0 items-center gap-2">
        <h2 title={path} className="flex-1 truncate font-mono text-xs">
          {path}
        </h2>
        {draft ? (
          <>
            <Button onClick={() => setDraft(path, undefined)}>Discard</Button>
            <Button tone="primary" disabled={hasChanged} onClick={() => saving.start(() => save(draft))}>
              Save
            </Button>
          </>
        ) : (
          file && <Button onClick={() => setDraft(path, { text: file.text, base: file })}>Edit</Button>
        )}
      </div>
      <Problem message={problems.join('\n') || problem} />
      {hasChanged ? <Conflict path={path} draft={draft} file={file} /> : <Problem message={draft && saving.problem} />}
      {draft ? (
        <textarea
          aria-label={`Text of ${path}`}
          spellCheck={false}
          className="control min-h-24 flex-2 resize-none font-mono text-xs leading-5"
          value={draft.text}
          onChange={({ target }) => setDraft(path, { ...draft, text: target.value })}
        />
      ) : (
        <>
          {file && <Document file={file} files={listing.files} />}
          {file === null && <Empty>This file is no longer there.</Empty>}
          {file === undefined && !problem && <Loading what="the file" />}
        </>
      )}
    </section>
  );
}

/** The draft can be saved again only once it stands on what is on disk now. */
function Conflict({ path, draft, file }: { path: string; draft: Draft; file: KnowledgeFile | null }): ReactNode {
  const standOn = (text: string): void => setDraft(path, { text, base: file });
  if (!file) {
    return (
      <Problem message="This file was deleted while you were editing it.">
        <Button onClick={() => standOn(draft.text)}>Keep it as a new file</Button>
      </Problem>
    );
  }
  const changesTo = (text: string): StructuredPatch | undefined =>
    structuredPatch(path, path, draft.base?.text ?? '', text, '', '', { context: 1, timeout: 200 });
  const edits = changesTo(draft.text);
  const merged = edits ? applyPatch(file.text, edits) : false;
  if (merged !== false) {
    return (
      <Problem message="This file changed on disk while you were editing it, in other lines than yours.">
        <Button onClick={() => standOn(merged)}>Combine both edits</Button>
      </Problem>
    );
  }
  const theirs = changesTo(file.text)
    ?.hunks.map(({ lines }) => lines.join('\n'))
    .join('\n…\n');
  return (
    <>
      <Problem message="This file changed on disk, in lines that you are editing. Here is that change: copy what you need of it into your text.">
        <Button onClick={() => standOn(draft.text)}>My text has all that I want</Button>
      </Problem>
      <ScrollArea label="What changed on disk" className="card min-h-16 flex-1 px-2.5 py-1.5">
        <pre className="leading-5 whitespace-pre-wrap">{theirs ?? file.text}</pre>
      </ScrollArea>
    </>
  );
}
