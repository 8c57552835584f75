"""Explaining and exporting concepts and labels, and comparing versions of a codebook.

Others may use `requests`.
"""
