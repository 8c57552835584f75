"""Accuracy, kappa, and differences between readers or runs."""
