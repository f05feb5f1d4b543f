import type { ReactNode } from 'react';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import type { KnowledgeFile } from '#shared/knowledge';
import { desktop } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { showFile } from './store.ts';
import './document.css';

/** Beyond this, formatting would hold the window up. */
const MAX_FORMATTED = 200_000;

export function Document({ file, files }: { file: KnowledgeFile; files: string[] }): ReactNode {
  const isFormatted = file.path.endsWith('.md') && file.text.length <= MAX_FORMATTED;
  return (
    <ScrollArea label="Its text" className="card min-h-0 flex-1 px-5 py-4">
      {isFormatted ? (
        <div className="document">
          <Markdown
            remarkPlugins={[remarkGfm]}
            components={{
              a: ({ href = '', children }) => link(href, children, file.path, files),
              img: ({ alt }) => `[${alt || 'image'}]`,
              input: ({ checked }) => (checked ? '☑' : '☐'),
              ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, heading(tag)])),
            }}
          >
            {withMarksShown(file.text)}
          </Markdown>
        </div>
      ) : (
        <pre className="leading-5 whitespace-pre-wrap">{file.text}</pre>
      )}
    </ScrollArea>
  );
}

/** A document's headings, whatever their levels, stand under the pane's own. */
function heading(tag: string): (props: { children?: ReactNode }) => ReactNode {
  return ({ children }) => <h3 data-level={tag}>{children}</h3>;
}

/** Front matter, comments and state tags mean something here, and Markdown would garble them. */
function withMarksShown(text: string): string {
  return text
    .replace(/^---\n(.*?)\n---\n/s, '```\n$1\n```\n')
    .replaceAll(/^\[workflow-state:([\w-]+)\]$/gm, '### On every turn, while the status is `$1`\n')
    .replaceAll(/^\[\/workflow-state:[\w-]+\]$/gm, '')
    .replaceAll(/^<!--([^<]*?)-->$/gm, (_match, note: string) => note.trim().replaceAll(/^/gm, '> '));
}

function link(href: string, children: ReactNode, from: string, files: string[]): ReactNode {
  const url = URL.parse(href, `file:///${from}`);
  const path = files.find((each) => encodeURI(`/${each}`) === url?.pathname && each !== from);
  const isWeb = /^https?:/.test(href);
  if (!isWeb && !path) return children;
  return (
    <button
      type="button"
      title={href}
      className="link text-left whitespace-normal"
      onClick={() => (isWeb ? attempt(() => desktop.openLink(href)) : showFile(path ?? from))}
    >
      {children}
    </button>
  );
}
