"""An Excel file as it is stored: its parts, cells, references and formulas.

Others may use all of it.
"""
