"""The patient's name in a header."""

import re
from collections.abc import Sequence

from abstractor.linking.headers.labels import Line, values_of
from abstractor.linking.headers.wording import pattern, spelt_out, wording

_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’-]|, *| (?! )|(?<= )0(?=\.))*")  # the initial O is often read as 0
_TITLED_NAME = re.compile(r"\s*(?:Mrs?|Ms|Miss)\.? (?=[A-Z])")
_SURNAME_FIRST = re.compile(
    r"\W*([A-Z][A-Z'’-]+(?: [A-Z]+){0,2}, ?[A-Z][A-Za-z]{2,}(?: [A-Z]\.?)?)(?=\s\s|\W*$| ?[(\d])"
)
_HEADING_END = re.compile(r"\([^()\d]*\) ?:|\((?i:cont)")  # as in "Diagnosis (continued)", under a blank label
_BANNER = re.compile(r"(?<!\S)([A-Z][A-Z'’-]+, [A-Z][A-Z '’-]*?) - (\d[\d-]{5,})\s*$")


def patient_name(lines: Sequence[Line]) -> str:
    labelled = " ".join(filter(None, (_name(lines, wording().names), _name(lines, wording().given_names))))
    return labelled or (found[1] if (found := banner(lines)) else _unlabelled_name(lines))


def banner(lines: Sequence[Line]) -> re.Match[str] | None:
    """A name and a record number, without labels, at the very top."""
    return next(filter(None, (_BANNER.search(line.text) for line in lines[:2])), None)


def _name(lines: Sequence[Line], labels: tuple[str, ...]) -> str:
    words = wording()
    other_labels = pattern((*words.record_numbers[0], *words.births, *words.names, *words.given_names, "age", "sex"))
    for value in values_of(lines, labels, starts_cell=True):
        if (name := _NAME.match(value.text)) and name[0][0].isupper():
            text = other_labels.split(name[0])[0]
            if text == name[0] and value.text[name.end() :].lstrip(" ").startswith((":", "#")):
                text = text.rpartition(" ")[0] if text.count(" ") > 1 else ""  # or it is all the next label
            is_heading = " " not in text.strip() and "," not in text and ":" not in value.gap
            is_heading |= bool(_HEADING_END.match(value.text, name.end())) and not value.gap
            if not is_heading and set(text.casefold().split()) - spelt_out(words.not_names):
                return text.strip(" ,")
    return ""


def _unlabelled_name(lines: Sequence[Line]) -> str:
    """As on a patient's sticker. Mr or Miss may also be the surgeon, unless a record number stands beside it."""
    numbered = [at for at, line in enumerate(lines) if pattern(wording().record_numbers[0]).search(line.text)]
    for at in numbered[:1]:
        if (title := _TITLED_NAME.match(lines[at].text)) and (name := _NAME.match(lines[at].text, title.end())):
            return name[0].strip(" ,")
        names = (
            _SURNAME_FIRST.match(cell) for line in lines[max(at - 1, 1) : at + 2] for cell in line.text.split("  ")
        )
        return next((name[1] for name in names if name), "")
    return ""
