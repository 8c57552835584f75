"""Codebooks to and from other programs' files, and changed by way of their settings. Start at `files`."""
