CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL,
    sha256 TEXT NOT NULL UNIQUE,
    added_at TEXT NOT NULL,
    content BLOB NOT NULL  -- last, so that reading the other columns never walks through it
);
CREATE TABLE failed_files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    cause TEXT NOT NULL
);
CREATE TABLE unfinished_imports (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    file_id INTEGER NOT NULL REFERENCES files,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    layout BLOB NOT NULL,
    UNIQUE (file_id, position)
);
CREATE TABLE codebooks (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    source TEXT NOT NULL,
    action_id INTEGER REFERENCES actions  -- none for the first version, which no undo takes away
);
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    codebook TEXT
);
CREATE INDEX reports_by_codebook ON reports (codebook);
CREATE TABLE report_pages (
    report_id INTEGER NOT NULL REFERENCES reports,
    position INTEGER NOT NULL,
    page_id INTEGER NOT NULL REFERENCES pages,
    PRIMARY KEY (report_id, position)
) WITHOUT ROWID;
CREATE INDEX report_pages_by_page ON report_pages (page_id);
CREATE TABLE report_rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    report_id INTEGER NOT NULL REFERENCES reports,
    codebook TEXT NOT NULL,
    found_as TEXT NOT NULL
);
CREATE INDEX report_rows_by_report ON report_rows (report_id);
CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    report_id INTEGER REFERENCES reports,
    kind TEXT NOT NULL,
    row_id INTEGER REFERENCES report_rows,
    field_key TEXT,
    note TEXT,
    undoes INTEGER REFERENCES actions,
    reviewer TEXT NOT NULL,
    at TEXT NOT NULL
);
CREATE INDEX actions_by_report ON actions (report_id);
CREATE INDEX actions_by_undone ON actions (undoes);
CREATE VIEW undos_in_force AS
    SELECT * FROM actions AS undo
    WHERE kind = 'undo' AND NOT EXISTS (SELECT 1 FROM actions AS redo WHERE redo.undoes = undo.id);
CREATE VIEW actions_in_force AS
    SELECT * FROM actions
    WHERE kind NOT IN ('undo', 'redo') AND NOT EXISTS (SELECT 1 FROM undos_in_force WHERE undoes = actions.id);
CREATE VIEW codebooks_in_force AS
    SELECT * FROM codebooks WHERE action_id IS NULL OR EXISTS (SELECT 1 FROM actions_in_force WHERE id = action_id);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    action_id INTEGER NOT NULL REFERENCES actions,
    row_id INTEGER NOT NULL REFERENCES report_rows,
    field TEXT NOT NULL,
    verdict TEXT NOT NULL,
    value TEXT NOT NULL,
    empty_reason TEXT,
    seen TEXT NOT NULL,
    selection TEXT,
    override TEXT
);
CREATE INDEX decisions_by_action ON decisions (action_id);
CREATE TABLE text_edits (
    action_id INTEGER PRIMARY KEY REFERENCES actions,
    replacements TEXT NOT NULL
);
CREATE TABLE page_readings (
    action_id INTEGER PRIMARY KEY REFERENCES actions,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    layout BLOB NOT NULL
);
CREATE TABLE type_changes (
    report_id INTEGER NOT NULL REFERENCES reports,
    action_id INTEGER NOT NULL REFERENCES actions,
    former TEXT,
    chosen TEXT,
    PRIMARY KEY (report_id, action_id)
) WITHOUT ROWID;
CREATE TABLE fixes (
    action_id INTEGER PRIMARY KEY REFERENCES actions,
    wrong TEXT NOT NULL,
    mended TEXT  -- none where it was forgotten
);
CREATE TABLE lessons (
    action_id INTEGER PRIMARY KEY REFERENCES actions,
    lessons TEXT NOT NULL
);
CREATE TABLE report_counts (
    report_id INTEGER PRIMARY KEY REFERENCES reports,
    program TEXT NOT NULL,
    fields INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    marked INTEGER NOT NULL,
    postponed INTEGER NOT NULL,
    unread_pages INTEGER NOT NULL
);
CREATE TABLE row_values (
    report_id INTEGER NOT NULL REFERENCES reports,
    row_id INTEGER NOT NULL,
    layout TEXT NOT NULL,
    cells TEXT NOT NULL,
    standings TEXT NOT NULL,
    noted TEXT NOT NULL,
    PRIMARY KEY (report_id, row_id)
) WITHOUT ROWID;
CREATE TABLE search_texts (
    report_id INTEGER PRIMARY KEY REFERENCES reports,
    text TEXT NOT NULL
);
CREATE TABLE analyses (
    report_id INTEGER PRIMARY KEY REFERENCES reports,
    stamp TEXT NOT NULL,
    analysis BLOB NOT NULL
);
CREATE TRIGGER actions_no_update BEFORE UPDATE ON actions
    BEGIN SELECT RAISE(ABORT, 'actions are only ever added'); END;
CREATE TRIGGER actions_no_delete BEFORE DELETE ON actions
    BEGIN SELECT RAISE(ABORT, 'actions are only ever added'); END;
CREATE TRIGGER decisions_no_update BEFORE UPDATE ON decisions
    BEGIN SELECT RAISE(ABORT, 'decisions are only ever added'); END;
CREATE TRIGGER decisions_no_delete BEFORE DELETE ON decisions
    BEGIN SELECT RAISE(ABORT, 'decisions are only ever added'); END;
CREATE TRIGGER text_edits_no_update BEFORE UPDATE ON text_edits
    BEGIN SELECT RAISE(ABORT, 'text_edits are only ever added'); END;
CREATE TRIGGER text_edits_no_delete BEFORE DELETE ON text_edits
    BEGIN SELECT RAISE(ABORT, 'text_edits are only ever added'); END;
CREATE TRIGGER page_readings_no_update BEFORE UPDATE ON page_readings
    BEGIN SELECT RAISE(ABORT, 'page_readings are only ever added'); END;
CREATE TRIGGER page_readings_no_delete BEFORE DELETE ON page_readings
    BEGIN SELECT RAISE(ABORT, 'page_readings are only ever added'); END;
CREATE TRIGGER fixes_no_update BEFORE UPDATE ON fixes
    BEGIN SELECT RAISE(ABORT, 'fixes are only ever added'); END;
CREATE TRIGGER fixes_no_delete BEFORE DELETE ON fixes
    BEGIN SELECT RAISE(ABORT, 'fixes are only ever added'); END;
CREATE TRIGGER lessons_no_update BEFORE UPDATE ON lessons
    BEGIN SELECT RAISE(ABORT, 'lessons are only ever added'); END;
CREATE TRIGGER lessons_no_delete BEFORE DELETE ON lessons
    BEGIN SELECT RAISE(ABORT, 'lessons are only ever added'); END;
