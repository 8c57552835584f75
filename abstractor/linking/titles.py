"""What a page calls itself: its title and its number."""

import re
from collections.abc import Iterator, Sequence

from abstractor.linking.labels import Line
from abstractor.linking.wording import Kind, pattern, wording

_PAGE_NUMBER = re.compile(r"\b(?:page|pg|p)[.:]? ?(\d{1,2})(?: ?(?:of|/) ?(\d{1,2}))?\b(?![.,]\d)", re.IGNORECASE)


def title_kind(lines: Sequence[Line]) -> Kind | None:
    cells = [cell for line in lines for cell in re.split(r"\s\s+|\t|\|| - ", _closed_up(line.text))]
    titles = [cell for cell in cells if not re.search(r"\b[a-z]{4,} [a-z]+ [a-z]|[a-z]\.$", cell)]
    found = [
        (kind != "addendum", index, kind)
        for kind, labels in wording().titles.items()
        for index, title in enumerate(titles)
        if (match := pattern(labels).search(title)) and not match[0].islower() and ":" not in title[: match.start()]
    ]
    return min(found)[2] if found else None


def page_numbers(line: str) -> Iterator[tuple[int, int]]:
    if bare := re.fullmatch(r"\s*- ?(\d\d?) ?-\s*", line):
        yield int(bare[1]), 0
    for match in _PAGE_NUMBER.finditer(line):
        ends_cell = not re.match(r" ?\w", line[match.end() :])
        if match[2] or (
            match[0].lower().startswith("page") and ends_cell and not re.search(r"[a-z] $", line[: match.start()])
        ):
            yield int(match[1]), int(match[2] or 0)


def _closed_up(line: str) -> str:
    """A title can be s p a c e d   o u t."""
    is_spaced = re.fullmatch(r"(?:\s*\S(?!\S)){8,}\s*", line)
    return " ".join(word.replace(" ", "") for word in line.split("  ") if word.strip()) if is_spaced else line.strip()
