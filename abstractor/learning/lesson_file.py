"""Lessons and OCR fixes in one JSON file, to carry to the next study."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from abstractor.codebook.base import Strict
from abstractor.codebook.loading import read_small_file
from abstractor.errors import AbstractorError
from abstractor.exchange.destination import write_whole
from abstractor.learning.lesson import Lesson


class LessonFileError(AbstractorError):
    pass


class LessonFile(Strict):
    abstractor_lessons: Literal[1]  # the format
    lessons: tuple[Lesson, ...] = ()
    fixes: dict[str, str] = {}  # noqa: RUF012 (pydantic copies its defaults)


def write_lessons(path: Path, lessons: list[Lesson], fixes: dict[str, str]) -> None:
    content = LessonFile(abstractor_lessons=1, lessons=tuple(lessons), fixes=fixes)
    write_whole({path: lambda file: file.write(content.model_dump_json(indent=1, exclude_defaults=True).encode())})


def read_lessons(path: Path) -> LessonFile:
    """The study must still ask of each fix whether it is safe to remember: anyone can edit the file."""
    content = read_small_file(path, "a file of lessons", LessonFileError)
    try:
        return LessonFile.model_validate_json(content.decode("utf-8-sig", errors="replace"))
    except ValidationError as error:
        faults = {problem["loc"][:2]: problem["type"] for problem in error.errors()}
    if faults.get(("abstractor_lessons",)) == "literal_error":
        raise LessonFileError(f"{path.name} has a newer format. Install a newer Abstractor to use it.")
    if () in faults or ("abstractor_lessons",) in faults:
        raise LessonFileError(f"{path.name} is not a whole file of lessons. Choose one that Export wrote.")
    place = next(iter(faults))
    what = f"lesson {place[1] + 1}" if len(place) > 1 and isinstance(place[1], int) else f"“{place[-1]}”"
    raise LessonFileError(f"{path.name} is damaged at {what}. Export it again.")
