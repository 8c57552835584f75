"""Where a digital page's text is hidden: it was corrected or whited out, or a person sees that something is covered."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from abstractor.reading.formats.pdf.characters import Character, TypedWord, ink_around, join_words, text_of
from abstractor.reading.formats.pdf.parts import UNPAINTED, WHITE, Edges, Part, around
from abstractor.reading.formats.pdf.visibility import View
from abstractor.reading.spelling.lexicon import is_clinical, precedes_identity
from abstractor.reasons import Misread

_DARK = 100  # grey level
_LARGEST_CORRECTION = 1.7  # times the size of what it replaces


def obscured_places(
    view: View, shown: Sequence[Character], stamps: Sequence[Edges], fields: Sequence[Edges]
) -> Iterator[Edges]:
    """`shown` is the print that stands in lines. What shows of a word that is cut gets a doubt."""
    if not view.hidden:
        return
    is_cut = _doubt_cut_words(view)
    covers: dict[Part | None, list[TypedWord]] = defaultdict(list)
    for run in _runs(view.hidden):
        if any(character.text.isalnum() for character in run) and not _is_identity(run, shown):
            covers[_cover_of(run, view)].append(run)
    for cover, runs in covers.items():
        is_whiteout = cover is None or not _is_stamp(cover, runs[0][0], view)
        for run in runs:
            ink = ink_around(run)
            ground = view.ground[ink.pixels()]
            is_blank = is_whiteout and not is_cut & set(run) and (ground >= WHITE).mean() > 0.9
            is_replaced = (
                any(field.holds(ink) for field in fields)
                or (cover is not None and cover.is_picture and cover.edges.height < 2 * run[0].box.height)
                or ((len(runs) == 1 or not is_cut & set(run)) and any(_replaces(other, ink, run[0]) for other in shown))
            )
            is_stamped = any(stamp.holds(ink) for stamp in stamps)
            if (ground < _DARK).mean() > 0.6 or is_stamped or not (is_replaced or is_blank):
                yield around([character.box for character in run])


def _doubt_cut_words(view: View) -> set[Character]:
    """Returns their hidden characters."""
    hidden, found = set(view.hidden), set()
    for word in join_words(character for character in view.printed if character.text.isalnum()):
        if not (hidden.isdisjoint(word) or hidden.issuperset(word)):
            found |= hidden.intersection(word)
            for character in word:
                character.doubt = Misread.PARTLY_COVERED()
    return found


def _is_identity(run: TypedWord, shown: Sequence[Character]) -> bool:
    """A blacked-out name, number or date hides no finding."""
    left, top, _, bottom = run[0].box
    line = (each for each in shown if top < each.box.centre[1] < bottom and each.box.left < left)
    label = "".join(map(text_of, join_words(sorted(line, key=lambda each: each.box.left))[-1:])).lower()
    words = [text_of(word).strip(".,;").lower() for word in join_words(run)]
    is_named = label.endswith((":", "#")) or run[0].text.isupper()
    return is_named and precedes_identity(label.strip(".:#")) and not any(map(is_clinical, words))


def _cover_of(run: TypedWord, view: View) -> Part | None:
    ink, order = ink_around(run), run[0].part.order
    over = (part for part in view.drawings if part.order > order and part.fill < UNPAINTED and part.edges.holds(ink))
    return next(over, None)


def _is_stamp(cover: Part, first: Character, view: View) -> bool:
    """It has a frame, or is mostly large or slanted print."""
    styles = [character.style for character in view.shown if cover.edges.holds(character.ink)]
    odd = sum(abs(style.angle) > 2 or style.size >= _LARGEST_CORRECTION * first.style.size for style in styles)
    return cover.stroke < WHITE or 2 * odd > len(styles)


def _replaces(other: Character, ink: Edges, first: Character) -> bool:
    is_there = ink.holds(other.ink) or other.ink.holds(ink)
    return is_there and other.style.size < _LARGEST_CORRECTION * first.style.size


def _runs(characters: Sequence[Character]) -> list[TypedWord]:
    runs: list[TypedWord] = []
    for word in join_words(characters):
        last, first = runs[-1][-1].box if runs else None, word[0].box
        if last and last.left < first.left < last.right + last.height and last.top < first.centre[1] < last.bottom:
            runs[-1] += word
        else:
            runs.append(word)
    return runs
