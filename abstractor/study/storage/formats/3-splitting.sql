-- A part of a page is a row of `pages` too, with a position below zero.
CREATE TABLE page_parts (
    page_id INTEGER PRIMARY KEY REFERENCES pages,
    whole_id INTEGER NOT NULL REFERENCES pages,
    spans TEXT NOT NULL  -- of the text of the whole
);
CREATE INDEX page_parts_by_whole ON page_parts (whole_id);
CREATE TABLE part_pictures (
    page_id INTEGER PRIMARY KEY REFERENCES pages,
    content BLOB NOT NULL
);
CREATE TABLE set_aside_arrangements (
    report_id INTEGER NOT NULL REFERENCES reports,
    action_id INTEGER NOT NULL REFERENCES actions,
    PRIMARY KEY (report_id, action_id)
) WITHOUT ROWID;
