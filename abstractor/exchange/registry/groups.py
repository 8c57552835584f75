"""Group headings, such as "Core biopsy" over several columns, and whether they are about the operation."""

import re
from collections.abc import Sequence
from functools import cache

from abstractor.codebook.settings import read_bundled

GROUP_SIGN = " ▸ "
_LEVELS = 3


def group_headings(above: Sequence[Sequence[str | None]], columns: int) -> list[str]:
    """For each column, from the rows above the headings. A cell that is None goes on from its left.

    A row's only text is a title if it starts in the first column. Beyond an empty row there may be any remarks, so
    only a row that names a specimen, a time or the like counts there.
    """
    levels: list[list[str]] = []
    is_beyond_gap = False
    for row in reversed(above):
        texts: list[str] = []
        for text in (*row[:columns], *[None] * (columns - len(row))):
            texts.append(" ".join(text.split()) if text is not None else texts[-1] if texts else "")
        if not any(texts):
            is_beyond_gap = True
            continue
        is_remark = is_beyond_gap and not any(is_of_operation(text) or is_of_something_else(text) for text in texts)
        if is_remark or set(texts) <= {texts[0], ""} or len(levels) == _LEVELS:
            break
        levels.insert(0, texts)
    return [GROUP_SIGN.join(dict.fromkeys(filter(None, (each[at] for each in levels)))) for at in range(columns)]


def is_of_operation(group: str) -> bool:
    return bool(_wordings("operation").search(group)) and not is_of_something_else(group)


def is_of_something_else(group: str) -> bool:
    """Another specimen, another time or another way of looking."""
    return bool(_wordings("other").search(_wordings("not_other").sub("", group)))


@cache
def _wordings(key: str) -> re.Pattern[str]:
    source = read_bundled("resources", "registry")
    wordings = (r"[\W_]*".join(map(re.escape, each.split())) for each in source[key].split(";"))
    return re.compile(rf"\b(?:{'|'.join(wordings)})s?\b", re.IGNORECASE)
