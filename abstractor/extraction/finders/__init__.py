"""Ways to find a field's candidates in a document. Each is a `candidate.Finder`, and none imports another.

Others use `candidate`; only `extract` names the finders themselves. `similarity` serves `answers`.
"""
