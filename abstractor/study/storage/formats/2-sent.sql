-- Where a report's values have gone, so that a later merge or export can say what a relink has left behind.
CREATE TABLE merged_rows (
    row_id INTEGER NOT NULL REFERENCES report_rows ON DELETE CASCADE,
    mark TEXT NOT NULL,  -- a digest of the registry row's keys
    tokens TEXT NOT NULL  -- JSON: what was written there, by source
);
CREATE INDEX merged_rows_by_row ON merged_rows (row_id);
CREATE TABLE redcap_instances (
    row_id INTEGER NOT NULL REFERENCES report_rows ON DELETE CASCADE,
    study_id TEXT NOT NULL,
    form TEXT NOT NULL,
    instance INTEGER NOT NULL,
    is_latest INTEGER NOT NULL,  -- whether the last export had it
    PRIMARY KEY (row_id, study_id, form, instance)
) WITHOUT ROWID;
