"""The networks and Tesseract, and the ink and strips of print that they work on.

Others may use all but `graph` and `slimming`.
"""
