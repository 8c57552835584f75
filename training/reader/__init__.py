"""Trains the reader and fits the judge: `python -m training.reader DATA`."""
