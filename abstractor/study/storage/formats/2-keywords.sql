CREATE TABLE keyword_models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    codebook TEXT NOT NULL,
    outcome TEXT  -- none until its files are whole
);
CREATE TABLE keyword_model_files (
    model_id INTEGER NOT NULL REFERENCES keyword_models ON DELETE CASCADE,
    name TEXT NOT NULL,
    position INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (model_id, name, position)
);
CREATE TABLE keyword_model_reports (
    report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    model_id INTEGER NOT NULL REFERENCES keyword_models ON DELETE CASCADE,
    PRIMARY KEY (report_id, model_id)
) WITHOUT ROWID;
-- Weights can give back what they were trained on, so a model goes with any one of those reports.
CREATE TRIGGER keyword_model_goes_with_its_reports AFTER DELETE ON keyword_model_reports
    BEGIN DELETE FROM keyword_models WHERE id = old.model_id; END;
CREATE TABLE keyword_tags (
    report_id INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    model_id INTEGER NOT NULL,  -- no key: tags say nothing of other reports, and outlast their model
    tags TEXT NOT NULL
);
