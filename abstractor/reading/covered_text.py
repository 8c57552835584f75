"""Where a digital page's text is hidden: it was corrected or whited out, or a person sees that something is covered."""

from collections.abc import Iterator, Sequence

from abstractor.reading.pdf_characters import Character, TypedWord, ink_around, join_words
from abstractor.reading.pdf_parts import WHITE, Edges, around
from abstractor.reading.visibility import View

_DARK = 100  # grey level


def obscured_places(
    view: View, shown: Sequence[Character], stamps: Sequence[Edges], fields: Sequence[Edges]
) -> Iterator[Edges]:
    """`shown` is the print that stands in lines. Typed notes and form fields, and pictures, replace what they cover."""
    pictures = [part for part in view.drawings if part.is_picture]
    for run in _runs(view.hidden):
        if not any(character.text.isalnum() for character in run):
            continue
        ink = ink_around(run)
        ground = view.ground[ink.pixels()]
        is_replaced = (
            any(field.holds(ink) for field in fields)
            or any(ink.holds(other.ink) or other.ink.holds(ink) for other in shown)
            or any(picture.edges.holds(ink) for picture in pictures)
        )
        is_blank = (ground >= WHITE).mean() > 0.9
        if (ground < _DARK).mean() > 0.6 or any(stamp.holds(ink) for stamp in stamps) or not (is_replaced or is_blank):
            yield around([character.box for character in run])


def _runs(characters: Sequence[Character]) -> list[TypedWord]:
    runs: list[TypedWord] = []
    for word in join_words(characters):
        last, first = runs[-1][-1].box if runs else None, word[0].box
        if last and last.left < first.left < last.right + last.height and last.top < first.centre[1] < last.bottom:
            runs[-1] += word
        else:
            runs.append(word)
    return runs
