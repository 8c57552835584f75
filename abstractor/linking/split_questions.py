"""The question on a file that seems to hold more than one report."""

from collections.abc import Iterator, Sequence

from abstractor.linking.headers.splitting import Part, propose_parts
from abstractor.linking.model import Answer, Change, Decide, Filed, Question, SetAside, Split, Topic

_MOST_NAMED = 6


def split_questions(reports: Sequence[Filed]) -> Iterator[Question]:
    for report in reports:
        if len(report.pages) < 2 or report.id in report.kept_apart or len(parts := propose_parts(report.pages)) < 2:
            continue
        own = [part for part in parts if not part.is_other]
        aside = tuple(page for part in parts if part.is_other for page in part.pages)
        regions = tuple(page.region for page in report.pages)
        split = Split(report.id, tuple(tuple(part.pages) for part in own), regions, aside)
        change: Change = split if own else SetAside(report.id)
        topic, text, label = _of_chart(report.name, own) if aside else _of_reports(report.name, own)
        answers = Answer(label, (change,)), Answer("It is all one report", (Decide(report.id, report.id),))
        yield Question(topic, (report.id,), text, answers)


def _of_reports(name: str, parts: Sequence[Part]) -> tuple[Topic, str, str]:
    strays = [_pages(part) for part in parts if part.is_stray]
    reports = len(parts) - len(strays)
    text = f"{name} seems to hold {reports:,} reports." if reports > 1 else ""
    if any(header.region.spans for part in parts for header in part.headers):
        text += " They share a page, which is cut between them."
    if strays:
        text += f" {' and '.join(strays).capitalize()} of {name} seems to belong to another patient."
    if reports == 1:
        return Topic.STRAY_PAGE, text.strip(), "Take it out"
    return Topic.SEVERAL_REPORTS, text, f"Split it in {len(parts):,}"


def _of_chart(name: str, parts: Sequence[Part]) -> tuple[Topic, str, str]:
    if not parts:
        return Topic.CHART, f"{name} seems to be a chart with no operative or pathology report.", "Set it aside"
    named = [f"{_kind(part)} on {_pages(part)}" for part in parts[:_MOST_NAMED]]
    named += [f"{len(parts) - _MOST_NAMED:,} more"] if len(parts) > _MOST_NAMED else []
    listing = " and ".join(filter(None, (", ".join(named[:-1]), named[-1])))
    taken = "that report" if len(parts) == 1 else f"those {len(parts):,} reports"
    return Topic.CHART, f"{name} seems to be a chart, with {listing}.", f"Take {taken}, and set the rest aside"


def _kind(part: Part) -> str:
    names = {"operative": "an operative report", "pathology": "a pathology report", "addendum": "an addendum"}
    return names.get(part.header.kind or part.header.seems or "", "a report")


def _pages(part: Part) -> str:
    first, last = (header.region.page + 1 for header in (part.headers[0], part.headers[-1]))
    return f"page {first}" if first == last else f"pages {first} to {last}"
