"""What corrections teach. Nothing here knows of a study or of Qt.

A study keeps its codebooks as they were written, and a list of lessons beside them. `apply_lessons` makes of the two a
codebook with a source of its own, so that caches keyed by source follow.

Others may use all but the parts of `implying`: `changed_words`, `generality` and `printed_labels`.
"""
