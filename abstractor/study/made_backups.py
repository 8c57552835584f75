"""Backups that a person asks for. The study remembers them, to name them when a patient is erased."""

from contextlib import suppress
from pathlib import Path

from abstractor.study.collection import Collection
from abstractor.study.storage.file_errors import StorageFailed
from abstractor.study.storage.settings import BACKUPS, keep_setting, setting
from abstractor.system.files import storable


def back_up(study: Collection, target: Path) -> None:
    """It is noted first, so that a study restored from it knows of it too."""
    known = made_backups(study)
    with suppress(StorageFailed):  # a study whose disk is full can still be copied to another
        _remember(study, [*known, storable(str(target))])
    try:
        study.database.back_up(target)
    except StorageFailed:
        _remember(study, known)
        raise


def made_backups(study: Collection) -> list[str]:
    """Only ever shown: in a study from someone else, a path could name a server that the system would call."""
    return (study.database.run(setting, BACKUPS) or "").splitlines()


def _remember(study: Collection, names: list[str]) -> None:
    study.database.run(keep_setting, BACKUPS, "\n".join(dict.fromkeys(names)))
