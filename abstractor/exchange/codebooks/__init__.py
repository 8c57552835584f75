"""Codebooks to and from other programs' files, and changed by way of their settings. Start at `files` or `source`.

Others may use all but the readers behind `files`: `published`, `redcap`, `redcap_units` and `workbook`.
"""
