"""Accuracy, kappa, and differences between readers or runs.

Others may use all but `hand_mapping` and `hand_values`.
"""
