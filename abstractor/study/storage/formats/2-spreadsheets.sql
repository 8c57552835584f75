CREATE TABLE spreadsheet_rows (
    report_id INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    sha256 TEXT NOT NULL  -- of all the row's cells, so that it is known again whichever columns are chosen
);
CREATE INDEX spreadsheet_rows_by_hash ON spreadsheet_rows (sha256);
