"""The fields pane, in which values are accepted and corrected.

Others may use `answers`, `fields_pane` and `key_strip`.
"""
