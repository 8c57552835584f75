"""Strips of print to words, each read again where it is unclear.

Others may use `strip_reading` and `strips`.
"""
