"""Which pages make a report, and whose operation it describes. Pure functions.

Others may use all but the parts of `link`: `patient_index`, `patients`, `split_questions` and `validation`.
"""
