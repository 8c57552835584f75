-- What a merge wrote for a report that has since been removed, so that it can still be offered for clearing.
CREATE TABLE removed_merges (
    mark TEXT NOT NULL,  -- the start of that in merged_rows
    digests TEXT NOT NULL  -- JSON: the start of a digest of what was written there, by source
);
-- Nothing says whose these were, so they all go with any patient.
CREATE TRIGGER erasure_forgets_removed_merges AFTER INSERT ON actions WHEN new.kind = 'erase'
BEGIN DELETE FROM removed_merges; END;
