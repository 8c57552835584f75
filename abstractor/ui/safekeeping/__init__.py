"""Passphrases, sharing a study, backups and erasure."""
