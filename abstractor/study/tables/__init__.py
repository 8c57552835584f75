"""What a study holds, read from and written to its tables.

Others may use all of it.
"""
