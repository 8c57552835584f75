"""Blind samples, comparison, adjudication and audits.

Others may use all but `first_readings`, `hand_sheets` and `page_copies`.
"""
