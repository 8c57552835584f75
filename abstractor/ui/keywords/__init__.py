"""Training keyword models, and loading vocabularies.

Others may use `requests`.
"""
