"""Text to a document: lines, restored where their ends were lost, then entries, sections and statements.

Others use `outline.read_document`, `document`, `statement` and `topics.subjects_of`. Keywords quote the words as
printed, so they stop at `sections.lines_in_sections`, and also use `reading_lines`, `lines`, `numbering` and `entry`.
"""
