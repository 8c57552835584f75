-- As JSON, the names of the columns that any export has filled. NULL: not known, so perhaps all.
ALTER TABLE redcap_instances ADD COLUMN filled TEXT;
