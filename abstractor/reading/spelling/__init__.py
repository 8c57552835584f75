"""The rules and word lists by which misread words and figures are corrected.

Others may use all of it.
"""
