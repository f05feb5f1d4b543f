// A model of the effects: lanes, a commit graph, and agents and checks that do what a script says.
import assert from 'node:assert/strict';
import { floorKind } from '../../guard/floor-paths.ts';
import type { Action, CheckRequest, CheckResult, Job } from '../../runs/actions.ts';
import { contractsFolder, NOTHING_STORED, type Stored } from '../contracts/files.ts';

export interface Script {
  /** What the agent writes to `result.json`. A string is written as it is. */
  result?: (job: Job) => unknown;
  /** `work` names the task of each commit under the one that is checked, repairs included. */
  fails?: (check: CheckRequest, work: string[]) => boolean | 'tolerated';
  files?: (task: string) => string[];
  /** The commands above the human floor that a job tries. */
  asks?: (job: Job) => string[];
  /** The failing tests and the output of a check that fails. */
  says?: (check: CheckRequest) => Partial<CheckResult>;
  /** The contracts in the knowledge folder. */
  contracts?: Partial<Stored>;
  conflicts?: (task: string) => boolean;
  blocks?: (action: Action) => boolean;
}

export const BASE = 'base';

export function verdict(said: string, rest: object = {}) {
  return { verdict: said, confidence: 'high', rationale: `It says ${said}.`, ...rest };
}

export class World {
  readonly commits = new Map<string, { parent: string; task: string; files: string[] }>();
  readonly lanes = new Map<string, { start: string; head: string; task: string }>();
  readonly script: Script;
  tip = BASE;

  constructor(script: Script) {
    this.script = script;
  }

  /** The commits from the base up to this one. */
  history(commit: string): { task: string; files: string[] }[] {
    const found = this.commits.get(commit);
    return found ? [...this.history(found.parent), found] : [];
  }

  workIn(commit: string) {
    return this.history(commit).map(({ task }) => task);
  }

  perform({ key, type, request }: Action): unknown {
    if (type === 'lane')
      this.lanes.set(request.name, { start: request.at, head: request.at, task: request.task ?? '' });
    if (type === 'job') {
      const asked = (this.script.asks?.(request) ?? []).map((command) => ({ command, reason: 'It publishes.' }));
      return { terminal: key, output: this.#result(request), asked };
    }
    if (type === 'check') return this.#check(key, request);
    if (type === 'commit') return this.#commit(request.lane, request.revert ?? []);
    if (type === 'land') return this.#land(request.lane, request.onto, request.commits);
    if (type === 'commitTask' || type === 'commitJournal' || type === 'commitProposal' || type === 'commitPullUrl')
      return { commit: this.#add(request.onto, type, []), notes: [], path: 'the-task', package: null };
    if (type === 'readContracts')
      return { ...NOTHING_STORED, folder: contractsFolder(request.folder), ...this.script.contracts };
    if (type === 'commitContracts') return { commit: this.#add(request.onto, type, []), notes: [] };
    if (type === 'recollect') return 'Nothing';
    if (type === 'draftProposal') return { destination: 'branch', files: request.edits, refused: [] };
    if (type === 'session') return { path: `/lanes/${request.lane}` };
    if (type === 'finding') return request;
    if (type === 'remember') return request.value;
    if (type !== 'advance') return null;
    this.tip = request.commit;
    return { problem: null };
  }

  lane(name: string) {
    const lane = this.lanes.get(name);
    if (!lane) throw new Error(`The lane ${name} was never opened.`);
    return lane;
  }

  #result(job: Job) {
    const result = this.script.result?.(job) ?? (job.role === 'adviser' ? verdict('pass') : {});
    return typeof result === 'string' ? result : JSON.stringify(result);
  }

  #check(terminal: string, check: CheckRequest): CheckResult {
    const { head } = this.lane(check.lane);
    if (head !== check.commit) throw new Error(`${terminal} claims ${check.commit}, but its lane is at ${head}.`);
    const fails = this.script.fails?.(check, this.workIn(head));
    if (!fails) return { outcome: 'passed', detail: '', failures: [], output: '', terminal, seconds: 1 };
    const outcome = fails === 'tolerated' && check.tolerated ? 'tolerated' : 'failed';
    return {
      outcome,
      detail: 'exited with code 1',
      failures: ['adds up'],
      output: 'not ok',
      terminal,
      seconds: 1,
      ...this.script.says?.(check),
    };
  }

  #commit(name: string, revert: string[]) {
    const lane = this.lane(name);
    const paths = (this.script.files?.(lane.task) ?? [`${lane.task}.txt`]).filter((path) => !revert.includes(path));
    lane.head = paths.length > 0 ? this.#add(lane.start, lane.task, paths) : lane.start;
    return {
      commit: paths.length > 0 ? lane.head : null,
      files: paths.map((path) => ({ path, added: 1, removed: 0 })),
      floorEdits: paths.filter(floorKind).map((path) => ({ path, kind: 'CI', content: lane.head, excerpt: '' })),
    };
  }

  #land(name: string, onto: string, commits: string[]) {
    const picked: string[] = [];
    const lane = this.lane(name);
    lane.head = onto;
    for (const commit of commits) {
      const { parent, task, files } = this.commits.get(commit) ?? assert.fail(`There is no commit ${commit}.`);
      const head = picked.at(-1) ?? onto;
      if (parent !== head && this.script.conflicts?.(task)) return { conflict: commit };
      picked.push(parent === head ? commit : this.#add(head, task, files));
    }
    lane.head = picked.at(-1) ?? onto;
    return { picked };
  }

  #add(parent: string, task: string, files: string[]) {
    const commit = `c${this.commits.size}`;
    this.commits.set(commit, { parent, task, files });
    return commit;
  }
}
