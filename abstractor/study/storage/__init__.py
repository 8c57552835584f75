"""The study's file: opening, locking, upgrading, encrypting, rewriting and backing up.

Others may use all but `passphrases`, `permissions`, `rewriting`, `snapshot` and `windows_files`.
"""
