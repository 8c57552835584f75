"""Importing spreadsheets of reports, exporting, and a value's history.

Others may use `export_dialog` and `requests`.
"""
