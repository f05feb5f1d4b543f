// The issues on show. The filter and the choice outlive a visit to another page.
import { create } from 'zustand';
import type { IssuePage, ListedIssue, Tracker } from '#shared/forge';
import { api } from '../../app/connection.ts';
import { settle } from '../../ui/async.ts';

export type Filter = Record<'search' | 'labels' | 'assignee' | 'milestone' | 'place', string>;

interface IssuesState {
  tracker: Tracker;
  /** As it is being typed. `place` is a repository on GitHub, and a team on Linear. */
  filter: Filter;
  /** The one that the list is of. */
  applied: Filter;
  list: IssuePage<ListedIssue> | null;
  isLoading: boolean;
  problem?: string;
  shown: string | null;
  chosen: ListedIssue[];
}

const NO_FILTER: Filter = { search: '', labels: '', assignee: '', milestone: '', place: '' };

export const useIssues = create<IssuesState>(() => ({
  tracker: 'github',
  filter: NO_FILTER,
  applied: NO_FILTER,
  list: null,
  isLoading: false,
  shown: null,
  chosen: [],
}));

let lastLoad = 0;

export function chooseTracker(tracker: Tracker): void {
  lastLoad++;
  useIssues.setState({ tracker, filter: NO_FILTER, list: null, problem: undefined, shown: null });
}

export function editFilter(changes: Partial<Filter>): void {
  useIssues.setState(({ filter }) => ({ filter: { ...filter, ...changes } }));
}

export function toggleIssue(issue: ListedIssue): void {
  useIssues.setState(({ chosen }) => {
    const others = chosen.filter(({ id }) => id !== issue.id);
    return { shown: issue.id, chosen: others.length < chosen.length ? others : [...chosen, issue] };
  });
}

export function searchIssues(): Promise<void> {
  useIssues.setState(({ filter }) => ({ applied: filter, list: null }));
  return loadMore();
}

export async function loadMore(): Promise<void> {
  const load = ++lastLoad;
  const { tracker, applied, list } = useIssues.getState();
  const given = (key: keyof Filter): string | undefined => applied[key].trim() || undefined;
  useIssues.setState({ isLoading: true, problem: undefined });
  const { value: page, problem } = await settle(
    api.listIssues({
      tracker,
      search: given('search'),
      labels: applied.labels.split(',').flatMap((label) => label.trim() || []),
      assignee: given('assignee'),
      milestone: given('milestone'),
      [tracker === 'github' ? 'repo' : 'team']: given('place'),
      after: list?.next ?? undefined,
    }),
  );
  if (load !== lastLoad) return;
  // An issue that is updated between two pages moves, and may be on both.
  const issues = new Map([...(list?.issues ?? []), ...(page?.issues ?? [])].map((issue) => [issue.id, issue]));
  useIssues.setState({ isLoading: false, problem, list: page ? { ...page, issues: [...issues.values()] } : list });
}
