"""A second reader's file in which the machine suggests nothing: no value, side or evidence is ever worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from abstractor.codebook.dates import Order
from abstractor.codebook.model import UNKNOWN_SIDE
from abstractor.extraction.extract import Extractor
from abstractor.extraction.rows.specimen_keys import SpecimenKey
from abstractor.extraction.suggestion import Row, Suggestion
from abstractor.reasons import How, Why
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Doubt
from abstractor.study.review.analysis import Analysis, Analyst, Material
from abstractor.study.storage.database import Database
from abstractor.study.storage.settings import setting

BLIND = "blind"
_UNREAD = Suggestion(rule=How.NO_SUGGESTIONS(), reasons_to_check=(Why.BLIND(),))
_FIRST_ROW = {"report": "", "side": UNKNOWN_SIDE, "specimen": str(SpecimenKey(1))}


class _BlindExtractor(Extractor):
    """It still codes the words that a reader selects, and cross-checks their values."""

    def extract(self, text: str, doubts: Sequence[Doubt] = (), date_order: Order | None = None) -> list[Row]:
        stated = {field.key: _UNREAD for field in self.codebook.fields}
        return [self.reconsider(Row(_FIRST_ROW[self.codebook.rows], stated, stated), {})]

    def reconsider(self, row: Row, decided: Mapping[str, str]) -> Row:
        followed = super().reconsider(row, decided).suggestions
        return replace(row, suggestions={key: _underived(found) for key, found in followed.items()})


def _underived(found: Suggestion) -> Suggestion:
    reasons = tuple(dict.fromkeys((*_UNREAD.reasons_to_check, *found.reasons_to_check)))
    return replace(_UNREAD, reasons_to_check=reasons) if found.value else found


class BlindAnalyst(Analyst):
    _extractor_class = _BlindExtractor

    def __init__(self, vectors: Vectors) -> None:
        super().__init__(vectors)
        self.program += ", blind"

    def analyse(self, material: Material) -> Analysis:
        """A header's date would reach the exports as that of the operation, which is a field to be read."""
        found = super().analyse(material)
        return replace(found, headers=tuple(replace(header, date="", later_date="") for header in found.headers))


def analyst_for(database: Database, vectors: Vectors) -> Analyst:
    return (BlindAnalyst if database.run(setting, BLIND) else Analyst)(vectors)


def is_blind(analyst: Analyst) -> bool:
    return isinstance(analyst, BlindAnalyst)
