"""Training a keyword model on reviewed reports, and letting it read.

Others may use all of it.
"""
