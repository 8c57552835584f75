"""The state of a form's buttons and lists, as words on their page."""

from collections.abc import Iterator, Sequence
from statistics import median

from abstractor.reading.form_fields import Note
from abstractor.reading.pdf_characters import TypedWord, ink_around, text_of
from abstractor.reading.pdf_parts import Edges
from abstractor.reading.placing import PlacedWord
from abstractor.reading.rival_readings import both_readings
from abstractor.reading.tick_marks import TICKED, UNTICKED


def with_answers(
    words: list[TypedWord], notes: Sequence[tuple[Note, Edges]]
) -> tuple[list[TypedWord], list[PlacedWord]]:
    """The words without the looks of those fields, and the answers that take their place."""
    answered = [(note, edges) for note, edges in notes if note.answer is not None]
    if not (answered and words):
        return words, []
    inks = [ink_around(word) for word in words]
    height = median(word[0].box.height for word in words)
    looks, answers = set(), []
    for note, edges in answered:
        is_button = note.answer in (TICKED, UNTICKED)
        own = [
            index
            for index, word in enumerate(words)
            if edges.holds(inks[index]) and (word[0].part.is_annotation or (is_button and len(word) <= 3))
        ]
        shown = " ".join(text_of(words[index]) for index in own)
        if is_button:
            answers.append(PlacedWord(note.answer or "", *edges))
        elif note.answer:
            # A list box is taller than a line, and answers the label on its left.
            labels = [word[0].box for word in words if edges.top < word[0].box.centre[1] < edges.bottom]
            before = [box for box in labels if box.right <= edges.left]
            label = max(before, key=lambda box: (-round(box.top / height), box.left), default=None)
            top = label.top if label else edges.top + min(edges.height - height, height) / 2
            doubt = both_readings(shown, note.answer) if shown in note.options else ""
            text = shown if doubt else note.answer
            answers += _spread(text, Edges(edges.left, top, edges.right, top + height), doubt)
        elif note.options:  # a drop-down whose file holds its looks alone
            continue
        looks.update(own)
    return [word for index, word in enumerate(words) if index not in looks], answers


def _spread(text: str, line: Edges, doubt: str) -> Iterator[PlacedWord]:
    step, left = min(0.42 * line.height, line.width / (len(text) + 1)), line.left + 4
    for word in text.split():
        yield PlacedWord(word, left, line.top, left + step * (len(word) + 0.4), line.bottom, doubt=doubt)
        left += step * (len(word) + 1)
