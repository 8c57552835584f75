"""Blind samples, comparison, adjudication and audits.

Others may use all but `first_readings` and `page_copies`.
"""
