"""What a registry collects, and the words that reports use for it. Start at `model`, which `loading` fills.

Others may use all but `renaming`.
"""
