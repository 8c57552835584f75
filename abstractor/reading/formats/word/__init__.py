"""Word files, as they print.

Others may use `document` and `pictures`.
"""
