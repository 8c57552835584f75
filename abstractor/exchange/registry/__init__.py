"""Merging a study into a copy of a registry workbook: `opening`, then `plan`, which writes it."""
