// Commits a run's entry in its developer's journal.
import { FolderEdit, findIgnored } from '../../git/folder-edit.ts';
import { gitRecords } from '../../git/run.ts';
import { knowledgeFolder, readKnowledgeConfig } from '../../knowledge/folder.ts';
import { appendEntry, type Journal, journalName, journalNumbers, lastSession } from '../../knowledge/journal/append.ts';
import { formatEntry, type JournalEntry } from '../../knowledge/journal/entry.ts';
import { readJournal, workspacePath } from '../../knowledge/journal/read.ts';
import { localDate } from '../../knowledge/tasks/names.ts';
import { listJournalled, updateRunTask } from '../../store/run-tasks.ts';
import { projectMask } from '../report/secrets.ts';
import type { Step } from '../step.ts';
import type { Added } from './actions.ts';
import { commitEdit } from './task-commit.ts';
import { requireRunTask } from './task-state.ts';

/** Lets git merge two branches that each add an entry. */
const ATTRIBUTES = 'journal-*.md merge=union\nindex.md merge=union\n';

export type Account = Pick<JournalEntry, 'summary' | 'changes' | 'testing' | 'isCompleted' | 'nextSteps'>;

export interface JournalRequest extends Account, Pick<JournalEntry, 'package'> {
  onto: string;
  /** The run's work, with nothing of the memory on top. */
  work: string;
  folder: string;
  developer: string;
}

export async function commitJournal(step: Step, request: JournalRequest): Promise<Added> {
  const { run, project } = step;
  const { root } = project.paths;
  const { onto, work, developer } = request;
  const path = workspacePath(request.folder, developer);
  const [edit, { config }, mask, commits, ignored] = await Promise.all([
    FolderEdit.open(root, onto, path),
    readKnowledgeConfig(knowledgeFolder(root)),
    projectMask(root, run.settings.copy),
    listCommits(root, run.base, work),
    findIgnored(root, [`${path}/${journalName(1)}`]),
  ]);
  const journal = await journalIn(edit, path, developer);

  // Nothing is awaited from choosing the number to storing it, so two runs never take the same one.
  const entry: JournalEntry = {
    session: chooseSession(step, journal),
    run: run.id,
    date: localDate(Date.now()),
    title: mask(requireRunTask(step).title),
    package: request.package,
    branch: run.branch,
    summary: mask(request.summary),
    changes: request.changes.map(mask),
    commits,
    testing: mask(request.testing),
    isCompleted: request.isCompleted,
    nextSteps: request.nextSteps.map(mask),
  };
  updateRunTask(project.store, run.id, { developer, session: entry.session, journalEntry: formatEntry(entry) });

  if (!config.session_auto_commit || ignored.size > 0) {
    const cause = config.session_auto_commit ? `git does not track ${path}/` : 'session_auto_commit is false';
    return { commit: onto, notes: [`The journal entry was not committed, because ${cause}. Later runs are given it.`] };
  }
  for (const [name, text] of appendEntry(journal, entry, config.max_journal_lines)) edit.set(`${path}/${name}`, text);
  if (!edit.entries.has(`${path}/.gitattributes`)) edit.set(`${path}/.gitattributes`, ATTRIBUTES);
  return { commit: await commitEdit(step, edit, config.session_commit_message), notes: [] };
}

async function journalIn(edit: FolderEdit, path: string, developer: string): Promise<Journal> {
  const [number] = journalNumbers(edit.entries.keys().map((file) => file.slice(path.length + 1)));
  const raw = number === undefined ? null : await edit.read(`${path}/${journalName(number)}`);
  const active = number === undefined || raw === null ? null : { number, raw };
  return { developer, active, index: await edit.read(`${path}/index.md`) };
}

/** A run keeps its number when it is carried on, unless its base has come to use it. */
function chooseSession(step: Step, onBranch: Journal): number {
  const { store, paths } = step.project;
  const { developer } = onBranch;
  const { session } = requireRunTask(step);
  if (session !== null && session > lastSession(onBranch)) return session;
  const inCheckout = lastSession(readJournal(knowledgeFolder(paths.root), developer));
  return Math.max(lastSession(onBranch), inCheckout, listJournalled(store, developer, 1)[0]?.session ?? 0) + 1;
}

async function listCommits(root: string, from: string, to: string): Promise<JournalEntry['commits']> {
  const args = ['log', '-z', '--reverse', '--no-show-signature', '--format=%h %s', `${from}..${to}`, '--'];
  return (await gitRecords(root, args)).map((record) => {
    const space = record.indexOf(' ');
    return { hash: record.slice(0, space), subject: record.slice(space + 1) };
  });
}
