"""The section that each entry stands in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, pairwise
from typing import NamedTuple

from abstractor.codebook.model import Section
from abstractor.extraction.layout.entries import read_entries
from abstractor.extraction.layout.entry import Entry
from abstractor.extraction.layout.lines import Line
from abstractor.extraction.matching.tokens import Token
from abstractor.extraction.matching.vocabulary import Vocabulary

_LONGEST_ANSWER = 40
_LONGEST_LIST = 70
_MOST_ENTRIES_BETWEEN = 4
_FIELDS_IN_A_FORM = {"full": 3, "weak": 6, "none": 6}


class Placed(NamedTuple):
    entry: Entry
    section: Section
    is_heading: bool = False
    starts_anew: bool = False  # no specimen or side carries over from the text before


def place_entries(entries: Sequence[Entry], vocabulary: Vocabulary) -> Iterator[Placed]:
    sections = vocabulary.codebook.sections
    headed = _headed_sections(entries, vocabulary)
    in_form = _form_entries(entries, headed, vocabulary)
    opening = vocabulary.opening
    # Above a headed report stand letterheads, stamps and coders' notes; only whole paragraphs there are trusted.
    is_head = opening.weak_beside in {section.key for section in headed if section}
    head = opening.model_copy(update={"trust": "weak"}) if is_head else opening
    section = previous = opening
    is_run_in = False  # the section began on its heading's own line
    for index, entry in enumerate(entries):
        opened = headed[index] if index not in in_form else None
        if opened and index and vocabulary.codebook.keywords and _is_detail(opened, section, entry, entries[index - 1]):
            opened = None
        if opened and _is_subheading(opened, section, entry, index + 1 in in_form, sections):
            yield Placed(entry, section, is_heading=True)
        elif opened:
            section, previous = opened, previous if section.interjection else section
            is_run_in = bool(entry.value)
            end = _end_of_entry(entry, index + 1 == len(entries)) if section.one_entry else len(entry.value)
            yield Placed(replace(entry, value=entry.value[:end]), section, is_heading=True, starts_anew=True)
            if rest := entry.value[end:]:
                section = opening
                yield Placed(Entry([], rest, entry.indent), head, starts_anew=True)
        else:
            after_text = index > 0 and bool(entries[index - 1].value)
            is_over = section.one_entry and after_text and bool(headed[index - 1] or entry.label or entry.number)
            is_over |= is_run_in and section.trust != "full" and vocabulary.is_signposted(entry.label_words)
            resumed = opening if is_over else _resumed(section, previous, opening, entry, after_text)
            section = resumed or section
            if index in in_form:
                form = next(other for other in sections if other.synoptic or other is section)
                yield Placed(entry, form, starts_anew=section.trust != "full" and index - 1 not in in_form)
            else:
                yield Placed(
                    entry, head if section.opening and not _is_paragraph(entry) else section, starts_anew=bool(resumed)
                )


def lines_in_sections(
    lines: Sequence[Line], text: str, vocabulary: Vocabulary
) -> Iterator[tuple[Line, list[Token], Section]]:
    """The words of each line as printed, without a section's heading. One in mid-line parts the line."""
    sections: dict[int, Section] = {}
    titles: set[int] = set()
    for entry, section, is_heading, starts_anew in place_entries(read_entries(lines, text, vocabulary), vocabulary):
        sections |= {token.start: section for token in (*entry.label, *entry.value)}
        titles.update(token.start for token in entry.label if is_heading and starts_anew)
    section = vocabulary.opening
    for line in lines:
        for is_title, run in groupby(line.tokens, lambda token: token.start in titles):
            tokens = list(run)
            section = next((sections[token.start] for token in tokens if token.start in sections), section)
            if tokens[0] is not line.tokens[0]:  # without the signs that end the heading
                tokens = list(dropwhile(lambda token: token.word in ":;-)", tokens))
            if tokens and not is_title:
                yield line, tokens, section


def _end_of_entry(entry: Entry, is_last: bool) -> int:
    """In a report of one line, the findings follow the history: after a label of their own, or else its first stop."""
    words = [token.word for token in entry.value]
    stops = [at + 1 for at, word in enumerate(words[:-1]) if word == "."]
    labelled = [stop for stop, end in pairwise([*stops, len(words)]) if ":" in words[stop:end]]
    return next(iter(labelled or (stops if is_last else ())), len(words))


def _is_detail(opened: Section, section: Section, entry: Entry, above: Entry) -> bool:
    """An item under a diagnosis, as "2) Site: upper pole" is. Keywords have no signposts to show a form."""
    is_listed = bool(entry.value) and (bool(entry.number) or entry.indent > above.indent)
    return is_listed and section.trust == "full" and (opened.within_forms or opened.trust == "full")


def _is_subheading(
    opened: Section, section: Section, entry: Entry, above_form: bool, sections: Sequence[Section]
) -> bool:
    if opened.interjection and section.trust != "full":
        return not entry.after_blank
    outranked = sections.index(section) < sections.index(opened)
    return section.synoptic and (opened.within_forms or (above_form and outranked))


def _resumed(section: Section, previous: Section, opening: Section, entry: Entry, after_text: bool) -> Section | None:
    """A note, a history or a list does not run on into text that lacks a heading of its own."""
    new_paragraph = entry.after_blank and after_text
    if section.interjection:
        return previous if entry.number and (entry.label or previous.by_part) else None
    if section.one_paragraph and new_paragraph:
        return previous if previous.by_part else opening
    return opening if section.when_long and _is_paragraph(entry) else None


def _is_paragraph(entry: Entry) -> bool:
    return not entry.label and not entry.bulleted and len(entry.value) > _LONGEST_ANSWER


def _headed_sections(entries: Sequence[Entry], vocabulary: Vocabulary) -> list[Section | None]:
    """For each entry, the section that it opens."""
    by_key = {section.key: section for section in vocabulary.codebook.sections}
    headed = [vocabulary.section_headed(entry.label_words) if entry.label else None for entry in entries]
    for index, section in enumerate(headed):
        if section and section.when_long and _is_narrative(entries, index):
            headed[index] = by_key[section.when_long]
    return headed


def _is_narrative(entries: Sequence[Entry], heading: int) -> bool:
    value = entries[heading].value
    return len(value) > _LONGEST_LIST if value else any(map(_is_paragraph, entries[heading + 1 : heading + 3]))


def _form_entries(entries: Sequence[Entry], headed: Sequence[Section | None], vocabulary: Vocabulary) -> set[int]:
    """The entries in a run of signposted ones. Such a run is synoptic, whatever heading it has or lacks."""
    inside: set[int] = set()
    run, fields, trust = range(0), set[str](), "full"
    for index, entry in enumerate([*entries, None]):
        answered = (
            entry and entry.explicit and (entry.value or entry.has_options) and len(entry.value) <= _LONGEST_ANSWER
        )
        signpost = vocabulary.signposts.exact(entry.label_words) if entry and answered else None
        heading = headed[index] if entry else None
        if not entry or index - run.stop > _MOST_ENTRIES_BETWEEN or (heading and not signpost):
            inside.update(run if len(fields) >= _FIELDS_IN_A_FORM[trust] else ())
            run, fields, trust = range(0), set(), heading.trust if heading else trust
        if signpost:
            run = range(run.start if run else index, index + 1)
            keys = (target.field for target in signpost.targets if not heading and not target.shared)
            fields.update(key for key in keys if vocabulary.codebook.field(key).kind != "date")
    return inside
