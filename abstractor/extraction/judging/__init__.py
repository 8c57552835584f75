"""One row's candidates to its suggestions: adding up nodes, choosing among rivals, deriving and cross-checking.

Others use `judge.judge` and `derivations.derive`.
"""
