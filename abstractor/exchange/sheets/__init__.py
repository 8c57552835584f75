"""Records as sheets, and sheets as CSV and Excel files.

Others may use all but `provenance` and `variables`.
"""
