"""Colours and icons, in light and dark."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    surface: str
    backdrop: str  # behind the scan
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selected: str
    accepted: str
    corrected: str
    marked: str
    marked_ground: str
    failed: str
    evidence: str
    found: str


LIGHT = Colours(
    window="#f3f5f8",
    surface="#ffffff",
    backdrop="#dde2e9",
    line="#d3d9e2",
    text="#1b2330",
    muted="#5a6577",
    accent="#1d5fc2",
    on_accent="#ffffff",
    selected="#dfeafb",
    accepted="#16703f",
    corrected="#6a3fc0",
    marked="#8f4b00",
    marked_ground="#fff3dc",
    failed="#b3261e",
    evidence="#ffe27a",
    found="#c4dcff",
)
DARK = Colours(
    window="#1b1f26",
    surface="#242932",
    backdrop="#14171c",
    line="#3a4250",
    text="#e6eaf0",
    muted="#a3adbd",
    accent="#7fb0ff",
    on_accent="#10151d",
    selected="#2b3e5c",
    accepted="#68d396",
    corrected="#c4a8ff",
    marked="#ffc266",
    marked_ground="#3d3220",
    failed="#ff938a",
    evidence="#6b5712",
    found="#2f5088",
)

_ICONS = files("abstractor.resources") / "icons"
_STYLE = """
QSplitter::handle {{ background: {c.line}; }}
QListView, QTableView, QPlainTextEdit, QGraphicsView, QScrollArea {{ border: none; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QListWidget, CodebookEditor TextTable {{ border: 1px solid {c.line}; border-radius: 5px; outline: none; }}
QListWidget::item {{ padding: 6px; }}
QListWidget::item:selected {{ background: {c.selected}; color: {c.text}; }}
QRadioButton::indicator {{ width: 12px; height: 12px; border: 1px solid {c.muted}; border-radius: 7px; }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 4px solid {c.accent}; }}
QCheckBox::indicator {{ width: 12px; height: 12px; border: 1px solid {c.muted}; border-radius: 3px; }}
QCheckBox::indicator:checked {{ background: {ticked}; border-color: {ticked}; image: url("{tick}"); }}
QComboBox QAbstractItemView {{ border: 1px solid {c.muted}; }}
QHeaderView::section {{ background: {c.window}; border: none; padding: 4px 8px; }}
QHeaderView::section:horizontal {{ border-bottom: 1px solid {c.line}; }}
QTableView {{ selection-background-color: {c.selected}; selection-color: {c.text}; }}
QTableCornerButton::section {{ background: {c.window}; border: none; border-bottom: 1px solid {c.line}; }}
QMenuBar {{ border-bottom: 1px solid {c.line}; }}
QMenuBar::item {{ padding: 6px 8px; background: transparent; }}
QMenuBar::item:selected {{ background: {c.selected}; border-radius: 4px; }}
QStatusBar::item {{ border: none; }}
QToolButton {{ border: none; border-radius: 4px; padding: 4px 6px; }}
QToolButton:hover, QToolButton:focus {{ background: {c.selected}; }}
QToolButton:checked {{ background: {c.selected}; color: {c.accent}; }}
QToolButton#link {{ color: {c.accent}; padding: 1px 6px; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton {{ border: 1px solid {c.line}; border-radius: 5px; padding: 5px 14px; background: {c.surface}; }}
QPushButton:hover, QPushButton:focus {{ border-color: {c.accent}; }}
QPushButton:default {{ background: {c.accent}; color: {c.on_accent}; border-color: {c.accent}; }}
QPushButton:disabled {{ background: {c.window}; color: {c.muted}; border-color: {c.line}; }}
QLineEdit {{ border: 1px solid {c.line}; border-radius: 5px; padding: 4px 6px; background: {c.surface}; }}
QLineEdit:focus {{ border-color: {c.accent}; }}
QTabBar::tab {{ border: none; border-bottom: 2px solid transparent; padding: 7px 10px; color: {c.muted}; }}
QTabBar::tab:selected {{ border-color: {c.accent}; color: {c.text}; }}
QProgressBar {{ border: none; border-radius: 3px; background: {c.line}; max-height: 6px; }}
QProgressBar::chunk {{ border-radius: 3px; background: {c.accent}; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: {c.line}; border-radius: 3px; margin: 2px; min-width: 7px; min-height: 7px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:hover {{ background: {c.muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QToolTip {{ background: {c.surface}; color: {c.text}; border: 1px solid {c.line}; padding: 4px; }}
#header {{ background: {c.window}; border-bottom: 1px solid {c.line}; }}
#footer {{ border-top: 1px solid {c.line}; }}
#title {{ font-weight: 600; }}
#heading {{ font-size: 15pt; font-weight: 600; }}
#muted {{ color: {c.muted}; }}
#problem {{ color: {c.failed}; }}
#warning {{ background: {c.marked_ground}; color: {c.marked}; border-radius: 5px; padding: 5px 7px; }}
#remark {{ background: {c.selected}; border-radius: 5px; padding: 5px 7px; }}
#alert {{ background: {c.marked_ground}; }}
#alert QLabel {{ color: {c.marked}; }}
#banner {{ background: {c.selected}; }}
#card {{ background: {c.surface}; border: 1px solid {c.line}; border-radius: 8px; }}
"""


class Theme(QObject):
    changed = Signal()

    def __init__(self, application: QApplication, dark: bool | None) -> None:
        """With `dark` None, follows the system."""
        super().__init__()
        self._application = application
        application.setStyle("Fusion")
        self.set_dark(application.styleHints().colorScheme() == Qt.ColorScheme.Dark if dark is None else dark)

    @property
    def is_dark(self) -> bool:
        return self.colours is DARK

    def set_dark(self, dark: bool) -> None:
        self.colours: Colours = DARK if dark else LIGHT
        self._application.setPalette(_palette(self.colours))
        tick = Path(str(_ICONS / "tick.svg")).as_posix()  # white, so its ground is the darker accent in both themes
        self._application.setStyleSheet(_STYLE.format(c=self.colours, tick=tick, ticked=LIGHT.accent))
        self.changed.emit()


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    for roles, colour in (
        ((role.Base, role.ToolTipBase), colours.surface),
        ((role.AlternateBase,), colours.window),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), colours.text),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Accent, role.Link), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    return palette


@cache
def icon(name: str, colour: str = "") -> QIcon:
    drawing = (_ICONS / f"{name}.svg").read_text(encoding="utf-8")
    renderer = QSvgRenderer(drawing.replace("currentColor", colour).encode())
    result = QIcon()
    for size in (16, 24, 32, 64, 128):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result
