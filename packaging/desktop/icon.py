"""The window's icon as a picture, which PyInstaller converts for Windows and macOS."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer


def draw_icon(folder: Path) -> str:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer((files("abstractor.resources") / "icons" / "abstractor.svg").read_bytes()).render(painter)
    image.save(path := str(folder / "icon.png"))
    return path
