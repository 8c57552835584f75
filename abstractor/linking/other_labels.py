"""Record numbers under a label that the program does not know."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from abstractor.ids import plain_code
from abstractor.linking.headers.header import Header, whole_header
from abstractor.linking.model import Answer, Filed, Question, Setting, Topic

RECORD_LABELS = "record number labels"  # parted by semicolons
_SHORTEST_LISTED = 6  # a shorter number could equal one of the cohort's by chance
_MOST_OFFERED = 6


def with_other_labels(report: Filed, taught: str, listed: Collection[str]) -> Filed:
    """A number counts under a label that a person named, or if it is one of the cohort's, given as plain codes."""
    if report.header.record_numbers:
        return report
    labels = set(map(plain_code, taught.split(";")))

    def numbered(page: Header) -> Header:
        found = tuple(
            code
            for label, code in page.other_codes
            if plain_code(label) in labels or (len(code) >= _SHORTEST_LISTED and plain_code(code) in listed)
        )
        return replace(page, record_numbers=found[:1]) if found else page

    pages = tuple(map(numbered, report.pages))
    return replace(
        report, pages=pages, header=replace(report.header, record_numbers=whole_header(pages).record_numbers)
    )


def offer_labels(questions: Iterable[Question], reports: dict[int, Filed], taught: str) -> Iterable[Question]:
    """Gives a report with no patient its labelled numbers as answers. One answer serves all that print that label."""
    for question in questions:
        if question.topic is Topic.NO_PATIENT and (codes := reports[question.reports[0]].pages[0].other_codes):
            answers = tuple(
                Answer(
                    f"“{label}” is the record number: {code}",
                    (Setting(RECORD_LABELS, f"{taught}; {label}".strip("; ")),),
                )
                for label, code in codes[:_MOST_OFFERED]
            )
            question = replace(question, answers=answers)
        yield question
