"""Patients, operations and the pages of a report.

Others may use `requests`.
"""
