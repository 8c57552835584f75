"""Which rows a report has, by side or by specimen, and which candidates belong to each.

Others use `sides.side_rows`, `specimens` and `row`. `specimen_keys` ties a specimen's row to its decisions in a study.
"""
