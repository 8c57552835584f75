-- Word files now fall into other pages, for more of them is read. The pages of those that are already stored keep
-- their numbers by this zip comment, which is FORMER_PAGING in reading/word_file.py.
UPDATE files SET content = CAST(
    iif(substr(content, -22, 4) = x'504B0506', substr(content, 1, length(content) - 2) || x'1A00', content)
    || 'Pages as in study format 2' AS BLOB
) WHERE substr(content, 1, 4) = x'504B0304';
