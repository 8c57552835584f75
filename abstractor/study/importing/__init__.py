"""Adding reports from files and spreadsheets.

Others may use all but `adding`.
"""
