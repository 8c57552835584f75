"""A report's suggestions with people's decisions on top, and the views of a whole study.

Others may use all of it.
"""
