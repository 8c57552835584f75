"""A report's scan and text, and crops of its evidence.

Others may use `document_pane`, `evidence` and `excerpts`.
"""
