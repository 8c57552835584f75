"""A codebook with lessons worked into it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from abstractor.codebook.loading import parsed_codebook
from abstractor.codebook.model import Codebook
from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import add_words, codebook_of, keyed, settings_of
from abstractor.learning.lesson import Lesson, fits


def apply_lessons(codebook: Codebook, lessons: Iterable[Lesson]) -> Codebook:
    """Lessons for another codebook, or for a field or choice that is gone, are passed over."""
    fitting = tuple(lesson for lesson in lessons if fits(lesson, codebook))
    return _taught(codebook.source, fitting) if fitting else codebook


@lru_cache(maxsize=16)
def _taught(source: str, lessons: tuple[Lesson, ...]) -> Codebook:
    settings = settings_of(parsed_codebook(source))
    alike: dict[Lesson, list[str]] = defaultdict(list)
    for lesson in lessons:
        alike[lesson.model_copy(update={"words": ""})].append(lesson.words)
    for lesson, words in alike.items():
        _work_in(lesson, words, settings)
    return codebook_of(settings)


def _work_in(lesson: Lesson, words: list[str], settings: Settings) -> None:
    field = keyed(settings["fields"], lesson.field) or {}
    choice = keyed(field.get("choices", []), lesson.choice) or {}
    shared = "shared_" if lesson.shared else ""
    if lesson.kind == "threshold":
        field["similarity_threshold"] = str(lesson.threshold)
        return
    if lesson.kind in ("keyword", "not_keyword"):
        lists = settings["keywords"].setdefault("kept" if lesson.kind == "keyword" else "left_out", {})
        add_words(lists, lesson.field, *words)
        return
    part, setting = {
        "signpost": (field, f"{shared}signposts"),
        "synonym": (choice, "answers"),
        "phrase": (choice, f"{shared}phrases"),
        "refused_label": (settings, "other_labels"),
        "refused_answer": (field, "never_similar"),
    }[lesson.kind]
    add_words(part, setting, *words)
