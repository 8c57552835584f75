"""The files under the paths that a user gave."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

SUFFIXES = (".pdf", ".tif", ".tiff", ".png", ".jpg", ".jpeg", ".docx", ".txt")  # for file dialogs
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")

_LITTER_NAMES = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information"}
_LITTER_PREFIXES = (".", "~$")


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Each file once, in the order given and by name within a folder.

    Only our own files and the system's litter are left out. Files of other types, missing paths and folders that
    cannot be listed stay in, so that opening them tells the user.
    """
    found: dict[str, Path] = {}
    for path in paths:
        for file in sorted(_walk(path), key=_by_name) if os.path.isdir(path) else [path]:  # noqa: PTH112 (never raises)
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in SPREADSHEET_SUFFIXES and not os.path.isdir(path)  # noqa: PTH112 (never raises)


def _walk(top: Path) -> Iterator[Path]:
    refused: list[OSError] = []
    seen = {top.resolve()}
    for folder, folders, names in os.walk(top, onerror=refused.append, followlinks=True):
        targets = {Path(folder, name).resolve(): name for name in sorted(folders) if not _is_litter(name)}
        folders[:] = [name for target, name in targets.items() if target not in seen]
        seen.update(targets)
        yield from (Path(folder, name) for name in names if not _is_litter(name))
    yield from (Path(error.filename) for error in refused)


def _is_litter(name: str) -> bool:
    is_ours = Path(name).suffix.casefold().startswith(".abstractor")  # studies and backups often lie among reports
    return is_ours or name.casefold() in _LITTER_NAMES or name.startswith(_LITTER_PREFIXES)


def _by_name(path: Path) -> tuple[list[str], tuple[str, ...]]:
    return [part.casefold() for part in path.parts], path.parts
