"""Which field the reviewer is at, and which comes next.

Others may use all of it.
"""
