-- Times are milliseconds since 1970, in UTC. A hash names a file under `files/` in the data folder.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

-- `version` identifies the content of a suite, and `copy` is the hash of the list of its files.
CREATE TABLE suites (
  version TEXT PRIMARY KEY,
  copy TEXT NOT NULL
) STRICT;

-- `next_suite` is a changed suite that waits for an instructor to apply it. `release` is `none`, `shown`, or `hidden`
-- for grades that were shown before.
CREATE TABLE assignments (
  id TEXT PRIMARY KEY,
  suite TEXT NOT NULL REFERENCES suites,
  next_suite TEXT REFERENCES suites,
  release TEXT NOT NULL DEFAULT 'none'
) STRICT;

-- `files` and `notes` are JSON. A free attempt does not count towards the limit.
CREATE TABLE attempts (
  id INTEGER PRIMARY KEY,
  assignment TEXT NOT NULL REFERENCES assignments,
  student TEXT NOT NULL,
  number INTEGER NOT NULL,
  arrived_at INTEGER NOT NULL,
  files TEXT NOT NULL,
  notes TEXT NOT NULL,
  is_free INTEGER NOT NULL DEFAULT 0,
  UNIQUE (assignment, student, number)
) STRICT;

-- `summary` is JSON. `runs` and `view` are hashes. A result that is not final is run again.
CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  attempt INTEGER NOT NULL REFERENCES attempts,
  suite TEXT NOT NULL REFERENCES suites,
  is_final INTEGER NOT NULL,
  summary TEXT NOT NULL,
  runs TEXT NOT NULL,
  view TEXT NOT NULL,
  UNIQUE (attempt, suite)
) STRICT;

-- What the staff did. Rows are only added. `action` is JSON.
CREATE TABLE history (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  staff TEXT NOT NULL,
  assignment TEXT,
  student TEXT,
  action TEXT NOT NULL,
  reason TEXT NOT NULL
) STRICT;

CREATE INDEX history_of_students ON history (assignment, student);

-- Every id that the roster has had.
CREATE TABLE students (
  id TEXT PRIMARY KEY,
  name TEXT,
  email TEXT
) STRICT;

-- A person's link depends on `generation`, which is 0 until the link is first revoked.
CREATE TABLE links (
  person TEXT PRIMARY KEY,
  generation INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
  token_hash TEXT PRIMARY KEY,
  person TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;

CREATE INDEX sessions_of_people ON sessions (person);

-- The people of the LMS's course. `role` is null for one who has left it.
CREATE TABLE lms_members (
  user_id TEXT PRIMARY KEY,
  person TEXT NOT NULL UNIQUE,
  role TEXT,
  name TEXT,
  email TEXT
) STRICT;

-- The columns of the LMS's gradebook. Several links in the LMS may lead to one assignment.
CREATE TABLE lms_columns (
  url TEXT PRIMARY KEY,
  assignment TEXT NOT NULL
) STRICT;

-- What each column was last sent. `score` is null for a grade that was taken back. `max_score` is 0 until the LMS
-- has confirmed it.
CREATE TABLE lms_scores (
  url TEXT NOT NULL,
  user_id TEXT NOT NULL,
  score REAL,
  max_score REAL NOT NULL,
  sent_at INTEGER NOT NULL,
  PRIMARY KEY (url, user_id)
) STRICT;
