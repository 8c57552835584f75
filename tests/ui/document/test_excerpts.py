import pytest
from PySide6.QtCore import QRectF

from abstractor.ui.document.excerpts import left_edge


@pytest.mark.parametrize(
    ("lit_from", "left"),
    [(500, 100), (800, 550), (1300, 800)],
    ids=["from the line's start", "centred", "up to the line's end"],
)
def test_a_crop_spends_its_room_on_the_printed_line(lit_from, left):
    assert left_edge(QRectF(lit_from, 0, 100, 20), QRectF(100, 0, 1300, 20), 600) == left
