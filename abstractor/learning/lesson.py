"""One thing that a reviewer taught, and how it is put to them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from abstractor.codebook.base import Name, Strict
from abstractor.codebook.model import Codebook
from abstractor.codebook.values import display

LONGEST_WORDS = 120
Kind = Literal[
    "signpost", "synonym", "phrase", "refused_label", "refused_answer", "threshold", "keyword", "not_keyword"
]


class Lesson(Strict):
    """A synonym counts after the field's label, and a phrase in any sentence."""

    kind: Kind
    codebook: Name
    field: Name
    words: Annotated[str, StringConstraints(max_length=LONGEST_WORDS)] = ""  # plain words, never notation
    choice: str = ""
    shared: bool = False  # it counts only under the field's subject
    threshold: Annotated[float, Field(ge=0, le=1)] = 1

    @property
    def question(self) -> tuple[str, ...]:
        """What the lesson settles. A later lesson on the same question takes its place."""
        about = {"refused_label": "signpost", "refused_answer": "synonym", "not_keyword": "keyword"}.get(
            self.kind, self.kind
        )
        return self.codebook, self.field, about, self.words.casefold()


def with_lessons(known: Iterable[Lesson], new: Iterable[Lesson]) -> list[Lesson]:
    return list({lesson.question: lesson for lesson in (*known, *new)}.values())


def fits(lesson: Lesson, codebook: Codebook) -> bool:
    """Whether the lesson's field and choice are still there."""
    field = next((field for field in codebook.fields if field.key == lesson.field), None)
    if not field or lesson.codebook != codebook.name:
        return False
    if lesson.kind in ("keyword", "not_keyword"):
        return bool(codebook.keywords and lesson.field in codebook.keywords.field_keys)
    return lesson.kind not in ("synonym", "phrase") or any(choice.key == lesson.choice for choice in field.choices)


def describe(lesson: Lesson, codebook: Codebook | None) -> str:
    name, choice, where = lesson.field, lesson.choice, ""
    if codebook and fits(lesson, codebook):
        field = codebook.field(lesson.field)
        name, choice = field.label, display(field, lesson.choice)
        if lesson.shared and field.about:
            where = f", where the text is about {field.about[0].replace('_', ' ')}"
    words = f"“{lesson.words}”"
    return {
        "signpost": f"The label {words} also means {name}{where}.",
        "synonym": f"For {name}, the answer {words} means {choice}.",
        "phrase": f"The words {words} mean {name}: {choice}{where}.",
        "refused_label": f"The label {words} only looks like {name}.",
        "refused_answer": f"For {name}, the answer {words} only looks like a choice.",
        "keyword": f"The words {words} belong to {name}.",
        "not_keyword": f"The words {words} are left out of {name}.",
        "threshold": f"For {name}, an unlisted answer must be {lesson.threshold:.0%} like a choice.",
    }[lesson.kind]
