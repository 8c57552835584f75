"""Whether a report writes the day or the month first. It is settled from other dates, or asked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Indel

from abstractor.codebook.dates import Order, date_readings, settled_day
from abstractor.ids import plain_code
from abstractor.linking.model import Answer, Filed, Question, Setting, Topic

DATE_ORDER = "date order"  # for the whole study; followed by a space and a letterhead, for one hospital
_SAME_LETTERHEAD = 0.88
_MOST_LETTERHEADS = 500  # first lines beyond these are not letterheads


def day_of(written: str, order: Order | None) -> str:
    """ISO; empty where it cannot be told."""
    day = settled_day(date_readings(written), order)
    return day.isoformat() if day else ""


def settle_orders(
    reports: Sequence[Filed], listed_days: Mapping[int, set[str]], settings: Mapping[str, str]
) -> tuple[dict[int, Order], list[Question]]:
    """By the report's own dates, the cohort list, its hospital's other reports, a person's word, then all reports."""
    hospitals = _hospitals(reports)
    shown: dict[str, set[Order]] = defaultdict(set)
    own: dict[int, set[Order]] = {}
    for report in reports:
        listed = listed_days.get(report.id, ())
        by_list = {reading.order for reading in date_readings(report.header.date) if reading.day.isoformat() in listed}
        own[report.id] = set(report.header.date_orders) or by_list - {"plain"}
        shown[hospitals[report.id]] |= own[report.id]
    everywhere = {order for orders in shown.values() for order in orders}
    orders: dict[int, Order] = {}
    open_cases: dict[str, list[Filed]] = defaultdict(list)
    for report in reports:
        hospital = hospitals[report.id]
        said = _as_order(settings.get(f"{DATE_ORDER} {hospital}")) or _as_order(settings.get(DATE_ORDER))
        is_mixed = len(own[report.id]) > 1 or len(shown[hospital]) > 1
        sources = own[report.id], shown[hospital], said, set() if is_mixed else everywhere
        if order := next((next(iter(source)) for source in sources if len(source) == 1), None):
            orders[report.id] = order
        elif len(date_readings(report.header.date)) > 1 and not report.when:
            open_cases[hospital if everywhere else ""].append(report)
    return orders, [_ask(hospital, cases) for hospital, cases in open_cases.items()]


def _as_order(said: str | None) -> set[Order]:
    known: tuple[Order, ...] = ("day first", "month first")
    return {order for order in known if order == said}


def _hospitals(reports: Iterable[Filed]) -> dict[int, str]:
    """Each report's letterhead, with misreadings of one made alike."""
    names: dict[str, str] = {}
    distinct: list[str] = []
    found = {}
    for report in reports:
        if (name := plain_code(report.header.letterhead)[:40]) not in names:
            like = process.extractOne(name, distinct, scorer=Indel.normalized_similarity, score_cutoff=_SAME_LETTERHEAD)
            names[name] = like[0] if like else name
            distinct += [name] if not like and len(distinct) < _MOST_LETTERHEADS else []
        found[report.id] = names[name]
    return found


def _ask(hospital: str, cases: Sequence[Filed]) -> Question:
    written, name = cases[0].header.date, f"{DATE_ORDER} {hospital}".strip()
    whose = f"from {cases[0].header.letterhead}" if hospital else "in this study"
    return Question(
        Topic.DATE_ORDER,
        tuple(report.id for report in cases),
        f"No other date shows whether reports {whose} put the day or the month first. Which day is “{written}”?",
        tuple(
            Answer(f"{day.day} {day:%B %Y}: {order}", (Setting(name, order),)) for day, order in date_readings(written)
        ),
    )
