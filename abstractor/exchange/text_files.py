"""Which files `read` may replace: its own earlier readings, and never someone's notes or corrections."""

from collections import Counter
from pathlib import Path

from rapidfuzz.fuzz import partial_ratio

from abstractor.exchange.stamps import is_as_stamped

_SHARED_WORDS = 0.8  # another version's OCR differs in a few words of a hundred
_SAME_LINE = 70


def is_changed(path: Path) -> bool:
    """As far as can be told before the report is read."""
    return is_as_stamped(path) is False


def may_replace(path: Path, text: str) -> bool:
    """Without a stamp, only the similarity of the two texts tells an earlier reading."""
    if not path.exists():
        return True
    if (unchanged := is_as_stamped(path)) is not None:
        return unchanged
    earlier = path.read_bytes().decode(errors="replace")
    old, new = Counter(earlier.split()), Counter(text.split())
    if not old or earlier == text:
        return True
    lines, running = earlier.strip().splitlines(), " ".join(text.split())
    has_note = any(partial_ratio(" ".join(line.split()), running) < _SAME_LINE for line in (lines[0], lines[-1]))
    return not has_note and (old & new).total() >= _SHARED_WORDS * max(old.total(), new.total())
