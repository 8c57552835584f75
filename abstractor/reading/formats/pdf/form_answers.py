"""The state of a form's buttons and lists, as words on their page."""

from collections.abc import Iterator, Sequence
from statistics import median

from abstractor.reading.formats.pdf.characters import TypedWord, ink_around, text_of
from abstractor.reading.formats.pdf.form_fields import Note
from abstractor.reading.formats.pdf.parts import Edges
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.layout.signs import TICKED, UNTICKED
from abstractor.reasons import Misread, Reason


def with_answers(
    words: list[TypedWord], notes: Sequence[tuple[Note, Edges]]
) -> tuple[list[TypedWord], list[PlacedWord]]:
    """The words without the looks of those fields, and the answers that take their place."""
    fields = [(note, edges) for note, edges in notes if note.answer is not None or note.typed]
    if not (fields and words):
        return words, []
    inks = [ink_around(word) for word in words]
    height = median(word[0].box.height for word in words)
    looks, answers = set(), []
    for note, edges in fields:
        is_button = note.answer in (TICKED, UNTICKED)
        own = [
            index
            for index, ink in enumerate(inks)
            if edges.holds(ink) and (words[index][0].part.is_annotation or (is_button and len(words[index]) <= 3))
        ]
        shown = " ".join(text_of(words[index]) for index in own)
        answer = note.typed if _is_cut_off(shown, note.typed) else note.answer
        if answer is None or (note.options and not answer):  # the file holds a drop-down's looks alone
            continue
        looks.update(own)
        if is_button:
            answers.append(PlacedWord(answer, *edges))
        elif shown in note.options:
            answers += _spread(shown, _line_of(edges, words, height), Misread.TWO_READINGS(shown, answer))
        else:
            answers += _spread(answer, _line_of(edges, words, height))
    return [word for index, word in enumerate(words) if index not in looks], answers


def _is_cut_off(shown: str, typed: str) -> bool:
    shown, typed = "".join(shown.split()), "".join(typed.split())
    return shown != "" and shown != typed and typed.startswith(shown)


def _line_of(field: Edges, words: list[TypedWord], height: float) -> Edges:
    """A list box is taller than a line, and answers the first label on its left."""
    boxes = (word[0].box for word in words)
    before = [box for box in boxes if box.right <= field.left and field.top < box.centre[1] < field.bottom]
    label = max(before, key=lambda box: (-round(box.top / height), box.left), default=None)
    top = label.top if label else field.top + min(field.height - height, height) / 2
    return Edges(field.left, top, field.right, top + height)


def _spread(text: str, line: Edges, doubt: Reason | None = None) -> Iterator[PlacedWord]:
    step, left = min(0.42 * line.height, line.width / (len(text) + 1)), line.left + 4
    for word in text.split():
        yield PlacedWord(word, left, line.top, left + step * (len(word) + 0.4), line.bottom, doubt=doubt)
        left += step * (len(word) + 1)
