"""How readily a study marks the cells that the judge is unsure of. It changes no value and no decision."""

from sqlite3 import Connection

from abstractor.errors import AbstractorError
from abstractor.extraction.judging.weights import STANDARD, SURE_ENOUGH, Marking, bundled_weights
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.tables import reports
from abstractor.study.tables.caches import progress

_MARKING = "marking"


def marking_of(db: Connection) -> Marking:
    return _named(setting(db, _MARKING)) or STANDARD


def choose_marking(db: Connection, name: str) -> None:
    """The reports that it concerns are outdated afterwards, though none has to be extracted again."""
    if not (marking := _named(name)):
        raise AbstractorError(f"There is no level of marking “{name}”. Choose one of: {', '.join(SURE_ENOUGH)}.")
    if marking != marking_of(db):
        keep_setting(db, _MARKING, marking)
        progress.outdate_counts(db, [each for book in bundled_weights().fields for each in reports.of_type(db, book)])


def costs() -> dict[Marking, str]:
    """What each level asked of a reviewer, and left, at hospitals that the judge had not seen."""
    return {
        marking: f"Of 1,000 values, about {1000 * shares['marked']:.0f} are marked for you to check, "
        f"and about {1000 * shares['wrong and unmarked']:.0f} are wrong without a mark."
        for marking, shares in bundled_weights().levels.items()
    }


def _named(name: str | None) -> Marking | None:
    return next((marking for marking in SURE_ENOUGH if marking == name), None)
