"""One row's candidates to its suggestions: adding up nodes, choosing among rivals, deriving and cross-checking.

`judge` chooses by the codebook's precedence. For the fields that the trained reader knows, `options` then sets that
choice beside the reader's, and `verdicts` weighs them with the learnt `weights`. `derivations` comes last.
"""
