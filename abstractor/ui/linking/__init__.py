"""Patients, operations and the pages of a report."""
