"""The values of all reports of one type, loaded in the background and kept current while a view shows them."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QComboBox

from abstractor.codebook.model import Codebook, Field
from abstractor.study.study import Study
from abstractor.study.tables.caches.row_values import RowValues
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.plain_text import counted

_CATCH_UP_MS = 3000  # an import changes a report every moment


class StudyRows(QObject):
    loaded = Signal()

    def __init__(self, study: Study, parent: QObject) -> None:
        super().__init__(parent)
        self.study = study
        self.lane = Lane(self)
        self.codebook: Codebook | None = None
        self.rows: list[RowValues] = []
        self.caveat = ""  # to follow any count of them
        self._wanted: Codebook | None = None
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._catch_up.timeout.connect(lambda: self.load(self._wanted))

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.codebook.fields if self.codebook else ()

    def load(self, codebook: Codebook | None) -> None:
        """With None, nothing more is loaded."""
        self._wanted = codebook
        self._catch_up.stop()
        if codebook:
            self.lane.start(
                lambda _: (len(self.study.outdated_reports()), self.study.values(codebook)),
                lambda found: self._take(codebook, *found),
            )

    def catch_up_soon(self) -> None:
        if self._wanted and not self._catch_up.isActive():
            self._catch_up.start()

    def _take(self, codebook: Codebook, outdated: int, rows: list[RowValues]) -> None:
        if codebook is self._wanted:
            self.codebook, self.rows = codebook, rows
            self.caveat = f"  ·  {counted(outdated, 'report')} not yet up to date" if outdated else ""
            self.loaded.emit()


class TypeBox(QComboBox):
    """Chooses the report type whose rows are loaded."""

    def __init__(self, rows: StudyRows) -> None:
        super().__init__()
        self._rows = rows
        self._codebooks: list[Codebook] = []
        self.setAccessibleName("Report type")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda index: rows.load(self._codebooks[index]))

    def begin_with(self, codebook: Codebook | None) -> None:
        self._codebooks = self._rows.study.codebooks_in_use()
        names = [each.name for each in self._codebooks]
        self.clear()
        self.addItems([each.title for each in self._codebooks])
        self.setVisible(bool(names))
        self.setCurrentIndex(names.index(codebook.name) if codebook and codebook.name in names else 0)
        if names:
            self._rows.load(self._codebooks[self.currentIndex()])
