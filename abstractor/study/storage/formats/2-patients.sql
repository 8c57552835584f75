CREATE TABLE cohort (study_id TEXT NOT NULL, record_number TEXT NOT NULL, days TEXT NOT NULL);
CREATE TABLE made_ids (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    record_number TEXT NOT NULL UNIQUE  -- without case and separators
);
CREATE TABLE given_identities (
    report_id INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    study_id TEXT NOT NULL,
    record_number TEXT NOT NULL,
    date TEXT NOT NULL
);
CREATE TABLE link_decisions (
    action_id INTEGER NOT NULL REFERENCES actions,
    report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    about TEXT NOT NULL,
    choice TEXT NOT NULL
);
CREATE INDEX link_decisions_by_report ON link_decisions (report_id);
CREATE TABLE arrangements (
    report_id INTEGER NOT NULL REFERENCES reports,
    action_id INTEGER NOT NULL REFERENCES actions,
    edits TEXT NOT NULL,
    PRIMARY KEY (report_id, action_id)
) WITHOUT ROWID;
CREATE TABLE arranged_pages (
    report_id INTEGER NOT NULL REFERENCES reports,
    action_id INTEGER NOT NULL REFERENCES actions,
    is_former INTEGER NOT NULL,
    position INTEGER NOT NULL,
    page_id INTEGER NOT NULL REFERENCES pages,
    PRIMARY KEY (report_id, action_id, is_former, position)
) WITHOUT ROWID;
CREATE INDEX arranged_pages_by_page ON arranged_pages (page_id);
CREATE VIEW listed_reports AS
    SELECT * FROM reports WHERE EXISTS (SELECT 1 FROM report_pages WHERE report_id = reports.id);
CREATE TABLE row_instances (
    row_id INTEGER PRIMARY KEY REFERENCES report_rows ON DELETE CASCADE,
    study_id TEXT NOT NULL,
    instance INTEGER NOT NULL
);
CREATE TABLE highest_instances (study_id TEXT PRIMARY KEY, highest INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE report_headers (
    report_id INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    headers TEXT NOT NULL
);
CREATE TABLE date_orders (
    report_id INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    date_order TEXT NOT NULL
);

-- A later reading follows its page from one report to another.
ALTER TABLE page_readings ADD COLUMN page_id INTEGER REFERENCES pages;
DROP TRIGGER page_readings_no_update;
UPDATE page_readings SET page_id = (
    SELECT page_id FROM actions JOIN report_pages USING (report_id)
    WHERE actions.id = action_id AND report_pages.position = page_readings.position
);
CREATE TRIGGER page_readings_no_update BEFORE UPDATE ON page_readings
    BEGIN SELECT RAISE(ABORT, 'page_readings are only ever added'); END;
CREATE INDEX page_readings_by_page ON page_readings (page_id);
