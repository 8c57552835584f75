"""Passphrases, sharing a study, backups and erasure.

Others may use all of it.
"""
