"""Erasing a patient, and every trace of them.

Others may use `erase` and `plan`.
"""
