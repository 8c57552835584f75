"""Text to a document: lines, tick boxes, labels, tables and sections, and then statements.

Others use `outline.read_document`, `document`, `statement` and `topics.subjects_of`; keywords also use `entry`,
`lines` and `numbering`.
"""
