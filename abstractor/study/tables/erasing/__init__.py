"""What erasing a patient deletes from the tables, and rewrites in them.

Only `study.erasure` may use it.
"""
