"""The study: one SQLite file with reports, decisions and their history. Start at `study.Study`.

Others may use all but `collection`.
"""
