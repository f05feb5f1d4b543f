// A run's report as the body of a pull request, which strangers read and GitHub acts on.
import type { IssueLink } from '#shared/forge';
import type { Report } from '#shared/report';
import { shortSha } from '#shared/text';
import { withoutIssueText } from '../issue-request.ts';
import { escape } from '../report/blocks.ts';
import { toMarkdown } from '../report/markdown.ts';

export interface BodyFacts {
  issues: IssueLink[];
  /** `owner/repository`, of the pull request. */
  repo: string;
  /** A lab's hypothesis. */
  task: string | null;
  /** Set when the branch has commits after this one, which was checked. */
  checkedUpTo: string | null;
}

/** GitHub's limit is 65,536 characters. Counting bytes stays under it however it counts. */
const MAX_BODY_BYTES = 65_000;
const CUT = '_Cut to fit. The run’s own report has the rest._';
const WORD_JOINER = '\u2060';

export function pullBody(report: Report, { issues, repo, task, checkedUpTo }: BodyFacts): string {
  const verb = task !== null || report.run.status === 'done' ? 'Closes' : 'Part of';
  const links = issues.map(
    ({ id, url }) => `${verb} ${id.includes('#') ? id.replace(`${repo}#`, '#') : `${id} (${url})`}`,
  );
  const opening = [
    links.join('\n'),
    task && `This is the work of hypothesis ${escape(task)}, in the lab below.`,
    checkedUpTo &&
      `Espalier made and checked the work up to ${shortSha(checkedUpTo)}, and none of the commits after it.`,
  ];
  const markdown = toMarkdown({
    ...report,
    request: withoutIssueText(report.request),
    // A lab's changes are its leader's, and its links lead to files beside the report.
    changes: task ? [] : report.changes,
    units: report.units?.map((unit) => ({ ...unit, findings_md: null })),
  });
  const sections = disarm(markdown.slice(markdown.indexOf('\n\n') + 2))
    .trim()
    .split(/\n\n(?=## )/);
  const head = opening
    .filter(Boolean)
    .map((block) => `${block}\n\n`)
    .join('');
  return `${head}${fitSections(sections, MAX_BODY_BYTES - Buffer.byteLength(head))}\n`;
}

/** Agents wrote some of it. It must not notify anyone, nor close an issue that the user did not choose. */
export function disarm(text: string): string {
  return text
    .replaceAll(/(?<![\w`])@(?=\w)/g, `@${WORD_JOINER}`)
    .replaceAll(
      /\b(clos|fi|resolv|complet)(?=(x|xe[sd]|e[sd]?|x?ing):?\s+([\w./\\-]{0,200}#\d|[a-z]+-\d|`?https?:))/gi,
      `$1${WORD_JOINER}`,
    );
}

/** Cuts the longest sections, so that every heading stays, with the attribution and the policy at the end. */
export function fitSections(sections: string[], room: number): string {
  const sizes = sections.map((section) => Buffer.byteLength(section) + 2).toSorted((one, other) => one - other);
  let left = room;
  for (const [index, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return sections.map((section) => cut(section, share - 2)).join('\n\n');
    left -= size;
  }
  return sections.join('\n\n');
}

function cut(section: string, bytes: number): string {
  if (Buffer.byteLength(section) <= bytes) return section;
  const start = Buffer.from(section).toString('utf8', 0, bytes - Buffer.byteLength(CUT) - 2);
  // Whole lines, because half of one may end inside a table's cell or a code span.
  return `${start.slice(0, Math.max(start.lastIndexOf('\n'), 0)).trimEnd()}\n\n${CUT}`;
}
