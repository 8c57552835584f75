"""Who has a study open for work, written in a file beside it.

The system's own locks cannot say who holds them, cannot be broken, and do not cross every share.
"""

import secrets
import socket
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from abstractor.study.storage.file_errors import NotSaved, OnlyReadable, StorageFailed, StudyInUse, cause_of
from abstractor.study.storage.permissions import copy_permissions
from abstractor.system.files import patiently, private
from abstractor.system.processes import has_ended, this_process

_LONGEST = 4096


class _Holder(BaseModel):
    reviewer: str
    computer: str
    process: str
    since: float = Field(gt=86_400, lt=2**33)
    token: str

    def __str__(self) -> str:
        return f"{self.reviewer} on {self.computer}, since {datetime.fromtimestamp(self.since):%d %b %Y %H:%M}"


def lock_of(study: Path) -> Path:
    return study.with_name(f".{study.name.removeprefix('.')}-lock")


class Lock:
    def __init__(self, study: Path, reviewer: str, take_over: bool = False) -> None:
        """One that a crash left on this computer is taken without asking."""
        self._study = study
        self._path = lock_of(study)
        self._mine = _Holder(
            reviewer=reviewer[:200],
            computer=socket.gethostname(),
            process=this_process(),
            since=time.time(),
            token=secrets.token_hex(8),
        )
        try:
            self._take(take_over)
        except OSError as error:
            raise OnlyReadable(f"{study.name} cannot be opened for work: {cause_of(error)}.") from error

    def check(self) -> None:
        """Before each save. Of two who took the lock at the same moment, only one gets past this."""
        try:
            self._study.stat()
            holder = self._holder()
        except OSError as error:
            raise StorageFailed(
                f"Not saved: {self._study.name} is out of reach. Earlier work is kept. "
                "Connect its drive, then try again."
            ) from error
        if holder != self._mine:
            by = f" by {holder}" if holder else ""
            raise NotSaved(
                f"Not saved: {self._study.name} has been taken over{by}. "
                "Earlier work is kept. Close the study and open it again."
            )

    def close(self) -> None:
        with suppress(OSError):
            if self._holder() == self._mine:
                patiently(self._path.unlink)

    def _take(self, take_over: bool) -> None:
        try:
            self._create()
        except FileExistsError:
            try:
                holder: object = self._holder()
            except PermissionError:
                holder = "another user"
            has_crashed = isinstance(holder, _Holder) and has_ended(holder.process, holder.since)
            if holder and not (take_over or has_crashed):
                raise StudyInUse(f"{self._study.name} is in use by {holder}.") from None
            self._path.unlink(missing_ok=True)
            self._take(take_over=False)

    def _create(self) -> None:
        try:
            with open(self._path, "x", encoding="utf-8", opener=private) as file:
                file.write(self._mine.model_dump_json())
        except FileExistsError:
            raise
        except OSError:
            self._path.unlink(missing_ok=True)
            raise
        copy_permissions(self._study, self._path)  # whoever may read the study may see who has it

    def _holder(self) -> _Holder | None:
        """Nobody, if a crash cut the file short."""
        if self._path.is_file():
            with suppress(FileNotFoundError, ValidationError), self._path.open("rb") as file:
                return _Holder.model_validate_json(file.read(_LONGEST))
        return None
