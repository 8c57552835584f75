"""A study's fields and values as a REDCap project's instruments and records.

Others may use all but `values`.
"""
