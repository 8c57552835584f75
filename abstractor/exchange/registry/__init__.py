"""Merging a study into a copy of a registry workbook: `opening`, then `plan`, which writes it.

Others may use all but the steps inside a merge: `bands`, `growing`, `ids`, `layout`, `recalculating`, `stages`,
`validating`, `values` and `writing`.
"""
