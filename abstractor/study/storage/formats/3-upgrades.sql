CREATE TABLE report_programs (
    report_id INTEGER PRIMARY KEY REFERENCES reports,
    program TEXT NOT NULL,  -- that last extracted it
    changes TEXT NOT NULL  -- JSON: a digest of each change to finished work that came with that program
);
CREATE TABLE disputed_values (
    report_id INTEGER NOT NULL REFERENCES reports,
    row_id INTEGER NOT NULL,
    side TEXT NOT NULL,
    field TEXT NOT NULL,
    label TEXT NOT NULL,
    decided TEXT NOT NULL,
    suggested TEXT NOT NULL,
    evidence TEXT NOT NULL
);
CREATE INDEX disputed_values_by_report ON disputed_values (report_id);
