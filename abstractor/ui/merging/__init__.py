"""Merging the study into a registry workbook.

Others may use `requests`.
"""
