"""What can be wrong with a codebook whose settings are each well formed: a code, its arguments and its place."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from enum import Enum
from typing import NamedTuple

Place = tuple[int | str, ...]  # such as ("fields", 3, "choices", 0); empty for the codebook as a whole


class Flaw(Enum):
    """Each one's value is its wording."""

    UNKNOWN = "there is no {0} named '{1}'"
    REPEATED = "the {0} '{1}' is defined twice"
    NO_FIELDS = "it has no fields"
    NO_OPENING = "exactly one section must have 'opening: true'"
    NO_SIDE = "rows are sides, so it needs a field '{0}' with a choice '{1}'"
    CHOICES_AND_KIND = "a choice field needs choices, and no other kind takes them"
    TEXT_SETTING = (
        "a text field is found by its signposts. It takes no unit, biomarker, answers, phrases or ranking pick"
    )
    EXPORT_UNIT = "only a length takes an export unit"
    NO_RECORD_ID = "it names a REDCap variable, so the codebook needs 'redcap_record_id'"
    NO_VALUE_IN_PHRASE = "the phrase '{0}' must say where the value stands, as in '{{number}}' or '{{length}}'"
    TERM_ORDER = "'{0}' uses <{1}>, which must be a term that stands above it"
    TERM_DEPTH = "'{0}' has terms in terms more than {1} deep"
    TOO_MANY_WORDINGS = "its signposts and concepts have more than {0:,} wordings in all"
    EMPTY_DERIVATION = "a derivation of '{0}' needs 'sum', 'same_as' or a 'value' that the field can hold"
    TEXT_AS_NUMBER = "'{0}' is free text, so it cannot be added up or put in order"
    KEYWORD_ROWS = "keywords need 'rows: specimen'"
    SHARED_CONCEPT = "two fields have a concept named '{0}'"


class Fault(NamedTuple):
    flaw: Flaw
    arguments: tuple[str | int, ...] = ()
    place: Place = ()

    @property
    def wording(self) -> str:
        return self.flaw.value.format(*self.arguments)


def within(place: Place, faults: Iterable[Fault]) -> Iterator[Fault]:
    return (fault._replace(place=place + fault.place) for fault in faults)


def repeated(what: str, names: Iterable[str], holder: str = "") -> Iterator[Fault]:
    """With the list that holds them, each fault lies at the name's last use."""
    names = list(names)
    last = {name: at for at, name in enumerate(names)}
    for name in (name for name, count in Counter(names).items() if count > 1):
        yield Fault(Flaw.REPEATED, (what, name), (holder, last[name]) if holder else ())


def unknown(what: str, names: Iterable[str], known: Collection[str]) -> Iterator[Fault]:
    return (Fault(Flaw.UNKNOWN, (what, name)) for name in dict.fromkeys(names) if name not in known)
