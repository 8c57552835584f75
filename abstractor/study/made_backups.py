"""Backups that a person asks for. The study remembers them, to name them when a patient is erased."""

from pathlib import Path

from abstractor.study.collection import Collection
from abstractor.study.settings import keep_setting, setting


def back_up(study: Collection, target: Path) -> None:
    study.database.back_up(target)
    with study.database.transaction() as db:
        name = str(target).encode(errors="replace").decode()
        keep_setting(db, "backups", "\n".join(dict.fromkeys([*made_backups(study), name])))


def made_backups(study: Collection) -> list[str]:
    """Only ever shown: in a study from someone else, a path could name a server that the system would call."""
    with study.database.transaction() as db:
        return (setting(db, "backups") or "").splitlines()
