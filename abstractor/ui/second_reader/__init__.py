"""Second readers and accuracy.

Others may use `requests`.
"""
