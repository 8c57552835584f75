"""The finder for codebooks of ontology concepts: mentions, their parts, and the concepts that they link to.

Others use `finder.ConceptFinder`, `finding`, and `diagram`, which explains a report's labels.
"""
