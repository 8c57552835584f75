CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,  -- which the reader's file holds too
    reader TEXT NOT NULL,
    is_blind INTEGER NOT NULL,
    seed INTEGER,  -- none where the reports were chosen
    drawn_from INTEGER NOT NULL,
    sent_by TEXT NOT NULL,
    sent_at TEXT NOT NULL,
    merged_at TEXT,
    last_action INTEGER NOT NULL DEFAULT 0,  -- in the file that was merged last
    last_action_at TEXT NOT NULL DEFAULT ''
);
CREATE TABLE sample_reports (
    report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    sample_id INTEGER NOT NULL REFERENCES samples,
    pages TEXT NOT NULL,  -- their ids when it was sent
    copy_id INTEGER NOT NULL,  -- the report and its pages in the reader's file
    copy_pages TEXT NOT NULL,
    seen_after INTEGER,  -- this study's last action before the reader's values first came in
    reading TEXT,
    PRIMARY KEY (report_id, sample_id)
);
CREATE TABLE adjudications (
    action_id INTEGER PRIMARY KEY REFERENCES actions,
    report_id INTEGER NOT NULL REFERENCES reports,
    sample_id INTEGER NOT NULL REFERENCES samples,
    first_row INTEGER,  -- none where only the second reader has the row
    second_row INTEGER,  -- in the reader's file; none where only the first has it
    field TEXT NOT NULL,  -- empty where the question was whether the row exists
    first_value TEXT NOT NULL,
    second_value TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX adjudications_by_report ON adjudications (report_id);
CREATE TABLE audits (
    id INTEGER PRIMARY KEY,
    seed INTEGER NOT NULL,
    drawn_from INTEGER NOT NULL,
    with_empty INTEGER NOT NULL,
    after_action INTEGER NOT NULL,
    drawn_by TEXT NOT NULL,
    drawn_at TEXT NOT NULL
);
CREATE TABLE audit_cells (
    audit_id INTEGER NOT NULL REFERENCES audits,
    position INTEGER NOT NULL,
    report_id INTEGER NOT NULL REFERENCES reports,
    row_id INTEGER NOT NULL REFERENCES report_rows,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (audit_id, position)
) WITHOUT ROWID;
