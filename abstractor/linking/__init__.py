"""Which pages make a report, and whose operation it describes. Pure functions."""
