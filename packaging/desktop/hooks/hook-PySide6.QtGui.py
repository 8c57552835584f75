"""Takes the place of PyInstaller's hook, which brings every plug-in of Qt, and with them its network library."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# The windowing systems, dead keys on Linux, and the desktop's own file dialogs there.
_WANTED = (
    "qwindows",
    "qcocoa",
    "qxcb.",
    "qwayland.",
    "xdg-shell",
    "bradient",
    "qoffscreen",
    "compose",
    "ibus",
    "qxdg",
)

hiddenimports, _plug_ins, datas = add_qt6_dependencies(__file__)
binaries = [(file, folder) for file, folder in _plug_ins if Path(file).name.removeprefix("lib").startswith(_WANTED)]
