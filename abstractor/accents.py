"""Letters without their accents, for comparing words."""

import unicodedata


def without_accents(text: str) -> str:
    """Ligatures and raised figures become plain ones too."""
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
