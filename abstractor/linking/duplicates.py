"""Reports that are a copy, a newer version or an addendum of another."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from abstractor.ids import plain_code
from abstractor.linking.headers.comparing import are_near, are_other_patients, days, shares_held
from abstractor.linking.headers.wording import pattern, wording
from abstractor.linking.model import Answer, Decide, Filed, Join, Operation, Question, SetAside, Topic, When
from abstractor.linking.operations import another

TextOf = Callable[[int], str]
_HELD = 0.9  # of a text's words, which leaves room for misreadings
_FEWEST_DIGITS = 30
_MOST_COMPARED = 30


def fingerprint(text: str) -> str:
    """Of the figures alone, which two scans agree on more often than on the words."""
    digits = re.sub(r"\D", "", text)
    return hashlib.sha256(digits.encode()).hexdigest()[:16] if len(digits) >= _FEWEST_DIGITS else ""


def find_copies(reports: Sequence[Filed], text_of: TextOf) -> Iterator[Question]:
    """Among reports of any patient, or of none."""
    alike: dict[str, list[Filed]] = defaultdict(list)
    for report in reports:
        if report.fingerprint:
            alike[report.fingerprint].append(report)
    for first, *others in map(_kept_first, alike.values()):
        for report in others:
            is_apart = are_other_patients(first.header, report.header) or first.study_id != report.study_id
            if (
                not (is_apart or _are_apart(first, report))
                and min(shares_held(text_of(first.id), text_of(report.id))) >= _HELD
            ):
                yield _ask(first, report, text_of, _keep_apart(first, report))


def find_addenda(reports: Sequence[Filed], text_of: TextOf) -> Iterator[Question]:
    """Among one patient's reports: those that say they are addenda, and those that repeat an accession number."""
    originals: list[Filed] = []
    for report in sorted(_kept_first(reports), key=lambda report: report.header.kind == "addendum"):
        if report.is_operative:
            continue
        possible = [each for each in originals[-_MOST_COMPARED:] if not _are_apart(each, report)]
        exact = [each for each in possible if _share_accession(each, report)]
        if not exact and report.header.kind == "addendum":
            possible = [each for each in possible if not _contradict(each, report)]
            exact = [each for each in possible if _share_day(each, report)]
        elif not exact:
            possible = []
        if exact or possible:
            original = (exact or possible)[-1]
            yield _ask(original, report, text_of, _keep_apart(original, report), is_exact=len(exact) == 1)
        else:
            originals.append(report)


def find_second_reports(operation: Operation, whens: Sequence[When], text_of: TextOf) -> Iterator[Question]:
    """A row has room for one report of each type."""
    kept: list[Filed] = []
    for report in _kept_first(operation.reports):
        rivals = (each for each in kept if each.codebook == report.codebook)
        if rival := next(
            (each for each in rivals if each.sides & report.sides or not (each.sides and report.sides)), None
        ):
            apart = Decide(report.id, another(whens, operation.when.date)), Decide(report.id, rival.id)
            yield _ask(rival, report, text_of, Answer("It is of another operation", apart))
        else:
            kept.append(report)


def _ask(first: Filed, second: Filed, text_of: TextOf, apart: Answer, is_exact: bool = False) -> Question:
    texts = text_of(first.id), text_of(second.id)
    first_held, second_held = shares_held(*texts)
    first_addenda, second_addenda = (len(pattern(wording().titles["addendum"]).findall(text)) for text in texts)
    set_aside = Answer(f"Set {second.name} aside", (SetAside(second.id),))
    replace = Answer(f"Put its pages in place of those of {first.name}", (Join(second.id, first.id, replaces=True),))
    join = Answer(f"Add its pages to {first.name}", (Join(second.id, first.id),))
    is_sure = is_exact and second_addenda > first_addenda and not second.has_work
    if first_held >= _HELD and (second_addenda > first_addenda or second_held < _HELD):
        topic, verb, answers = Topic.NEW_VERSION, "seems to be a newer version of", [replace, set_aside]
    elif second_held >= _HELD:
        is_same = first.fingerprint == second.fingerprint or first_held < _HELD
        verb = "repeats" if is_same else "repeats, with some other figures,"
        topic, answers, is_sure = Topic.DUPLICATE if is_same else Topic.SECOND_REPORT, [set_aside, replace], False
    elif second.header.kind == "addendum" and first_held < 0.5:
        topic, verb, answers = Topic.ADDENDUM, "seems to be an addendum to", [join, set_aside]
        is_sure = is_exact and not second.has_work
    else:
        topic, verb, is_sure = Topic.SECOND_REPORT, "is of the same type and operation as", False
        answers = [replace, join, set_aside] if second.header.kind == "addendum" else [join, replace, set_aside]
    text = f"{second.name} {verb} {first.name}."
    text += " Decisions on the first stay; a field whose suggestion changes is opened again." if first.has_work else ""
    # Until it is known what the second changes, the first's values may be out of date.
    held = (second.id,) if topic is Topic.DUPLICATE else (second.id, first.id)
    return Question(topic, held, text, (*answers, apart), (first.id,), is_sure)


def _kept_first(reports: Sequence[Filed]) -> list[Filed]:
    return sorted(reports, key=lambda report: (not report.has_work, report.id))


def _keep_apart(first: Filed, second: Filed) -> Answer:
    return Answer("It is a report of its own", (Decide(second.id, first.id),))


def _are_apart(one: Filed, other: Filed) -> bool:
    return one.id in other.kept_apart or other.id in one.kept_apart


def _share_accession(one: Filed, other: Filed) -> bool:
    return bool(one.header.accession) and plain_code(one.header.accession) == plain_code(other.header.accession)


def _contradict(original: Filed, addendum: Filed) -> bool:
    if original.header.date and addendum.header.date and not _share_day(original, addendum):
        return True
    own, other = plain_code(original.header.accession), plain_code(addendum.header.accession)
    return bool(own and other) and not (other.startswith(own) or are_near(own, other))


def _share_day(one: Filed, other: Filed) -> bool:
    return not days(one.header.date).isdisjoint(days(other.header.date))
