import { EVENT_VIEWS } from './event-views.ts';

/** A database whose `user_version` is N has had the first N applied. Never edit a released one; append. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    headline TEXT NOT NULL,
    autonomy TEXT NOT NULL,
    base TEXT NOT NULL,
    base_name TEXT NOT NULL,
    branch TEXT NOT NULL,
    branch_tip TEXT,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    settings TEXT NOT NULL,
    input TEXT NOT NULL,
    progress TEXT,
    visit TEXT,
    discarded_at INTEGER
  ) STRICT;

  CREATE TABLE steps (
    run TEXT NOT NULL REFERENCES runs (id),
    key TEXT NOT NULL,
    type TEXT NOT NULL,
    about TEXT NOT NULL,
    attempt TEXT NOT NULL,
    terminal TEXT,
    outcome TEXT,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    PRIMARY KEY (run, key)
  ) STRICT;

  CREATE TABLE dossiers (
    id TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id),
    step TEXT NOT NULL,
    topic TEXT NOT NULL,
    status TEXT NOT NULL,
    body TEXT NOT NULL,
    answer TEXT,
    opened_at INTEGER NOT NULL,
    closed_at INTEGER
  ) STRICT;
  CREATE INDEX dossiers_by_step ON dossiers (run, step);
  CREATE INDEX dossiers_by_status ON dossiers (status, run);

  CREATE TABLE decisions (
    run TEXT NOT NULL REFERENCES runs (id),
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (run, key)
  ) STRICT;

  CREATE TABLE lanes (
    id TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id),
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    task TEXT,
    open INTEGER NOT NULL,
    start TEXT NOT NULL,
    head TEXT NOT NULL,
    saved_ref TEXT,
    uncommitted TEXT,
    port INTEGER NOT NULL,
    set_up_for TEXT,
    leftovers TEXT NOT NULL,
    engine_only INTEGER NOT NULL,
    writer TEXT,
    remotes TEXT,
    services TEXT,
    submodules TEXT NOT NULL,
    terminal TEXT,
    conversation TEXT,
    handoff TEXT,
    shell TEXT
  ) STRICT;
  CREATE INDEX lanes_by_run ON lanes (run);

  CREATE TABLE commands (
    run TEXT NOT NULL REFERENCES runs (id),
    lane TEXT NOT NULL,
    step TEXT,
    command TEXT NOT NULL,
    decision TEXT NOT NULL,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX commands_by_step ON commands (run, step);

  CREATE TABLE meters (
    terminal TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs (id),
    lane TEXT NOT NULL,
    assignment TEXT NOT NULL,
    conversation TEXT NOT NULL,
    read INTEGER,
    context_left REAL,
    total_cost_usd REAL,
    is_briefed INTEGER NOT NULL,
    handoff TEXT
  ) STRICT;
  CREATE INDEX meters_by_run ON meters (run);
  CREATE INDEX meters_unread ON meters (terminal) WHERE read IS NOT NULL;

  CREATE TABLE usage (
    conversation TEXT NOT NULL,
    id TEXT NOT NULL,
    run TEXT NOT NULL REFERENCES runs (id),
    lane TEXT NOT NULL,
    agent TEXT NOT NULL,
    input INTEGER,
    cached INTEGER,
    output INTEGER,
    cost_usd REAL,
    at INTEGER NOT NULL,
    PRIMARY KEY (conversation, id)
  ) STRICT;
  CREATE INDEX usage_by_run ON usage (run);
  CREATE INDEX usage_by_time ON usage (at);

  CREATE TABLE pull_fixes (
    run TEXT NOT NULL REFERENCES runs (id),
    cycle INTEGER NOT NULL,
    sha TEXT NOT NULL,
    PRIMARY KEY (run, cycle, sha)
  ) STRICT;

  CREATE TABLE drifts (run TEXT PRIMARY KEY REFERENCES runs (id), body TEXT NOT NULL) STRICT;

  CREATE TABLE quotas (
    agent TEXT PRIMARY KEY,
    remaining REAL,
    resets_at INTEGER,
    limited_until INTEGER,
    limited_since INTEGER
  ) STRICT;

  CREATE TABLE comments (id TEXT PRIMARY KEY, run TEXT NOT NULL REFERENCES runs (id), body TEXT NOT NULL) STRICT;

  CREATE TABLE run_tasks (
    run TEXT PRIMARY KEY REFERENCES runs (id),
    name TEXT NOT NULL,
    adopted INTEGER NOT NULL,
    parent TEXT,
    status TEXT NOT NULL,
    title TEXT NOT NULL,
    prd TEXT NOT NULL,
    implement_rows TEXT NOT NULL,
    check_rows TEXT NOT NULL,
    research TEXT NOT NULL,
    pull_url TEXT,
    developer TEXT,
    session INTEGER,
    journal_entry TEXT
  ) STRICT;

  CREATE TABLE injected_texts (hash TEXT PRIMARY KEY, text TEXT NOT NULL, parts TEXT NOT NULL) STRICT;

  CREATE TABLE injections (
    id INTEGER PRIMARY KEY NOT NULL,
    run TEXT NOT NULL REFERENCES runs (id),
    lane TEXT NOT NULL,
    at INTEGER NOT NULL,
    moment TEXT NOT NULL,
    via TEXT NOT NULL,
    characters INTEGER NOT NULL,
    hash TEXT NOT NULL REFERENCES injected_texts (hash)
  ) STRICT;
  CREATE INDEX injections_by_lane ON injections (run, lane);

  CREATE TABLE claims (
    id TEXT NOT NULL,
    url TEXT NOT NULL,
    run TEXT NOT NULL REFERENCES runs (id),
    PRIMARY KEY (id, run)
  ) STRICT;

  CREATE TABLE pushes (
    run TEXT NOT NULL REFERENCES runs (id),
    source TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    offered TEXT NOT NULL,
    pushed TEXT,
    pull TEXT,
    PRIMARY KEY (run, source)
  ) STRICT;

  CREATE TABLE passed_checks (
    key TEXT PRIMARY KEY,
    run TEXT NOT NULL,
    terminal TEXT NOT NULL,
    at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE overrides (
    id TEXT PRIMARY KEY,
    change TEXT NOT NULL,
    scope TEXT NOT NULL,
    utterance TEXT NOT NULL,
    who TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    lifted_at INTEGER
  ) STRICT;
  CREATE INDEX overrides_by_expiry ON overrides (expires_at);

  CREATE TABLE override_touches (
    run TEXT NOT NULL REFERENCES runs (id),
    override TEXT NOT NULL REFERENCES overrides (id),
    holds INTEGER NOT NULL,
    earlier TEXT,
    PRIMARY KEY (run, override)
  ) STRICT;

  CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  ${EVENT_VIEWS}
  `,
];
