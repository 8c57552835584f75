"""Words with places to lines of text that keep the page's indentation, columns and gaps."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

from abstractor.reading.layout.placing import PlacedWord, Rule, Run
from abstractor.reading.layout.prose_columns import unfold_columns
from abstractor.reading.page import Box, Method, Page, Word
from abstractor.spans import Doubt, Span

# In character widths. One typewriter space leaves 1.0 to 1.5 between two words' ink, and two leave over 2.
_COLUMN_GAP = 1.85
_SAME_COLUMN = 0.45  # between the starts of two cells
_COLUMN_DRIFT = 1.3  # down a whole page, whose paper may have slipped
_WIDE_SPACE = 1.6  # in usual spaces
_PARAGRAPH_GAP = 1.55  # in line distances


def lay_out(runs: Iterable[Run], size: tuple[int, int], method: Method, rules: Sequence[Rule] = ()) -> Page:
    """Each run stays on one line; runs at the same height share it."""
    lines = _gather_lines([run for run in runs if run])
    if method is Method.SCAN:  # a line of signs alone is what is left of a rule
        lines = [line for line in lines if any(word.text.strip("+-_=.,:/\\'") for word in line)]
    if not lines:
        return Page("", method=method)
    pitch = _character_width([word for line in lines for word in line])
    unfolded = unfold_columns(lines, pitch)
    lines = [line.words for line in unfolded]
    cells = _split_into_cells(lines, pitch, rules)
    lefts = [
        [left - line.shift for left in _left_edges(own, () if line.shift else rules)]
        for own, line in zip(cells, unfolded, strict=True)
    ]
    text, words, doubts = "", [], []
    for line, columns, breaks in zip(cells, _assign_columns(cells, lefts, pitch), _line_breaks(lines), strict=True):
        text += "\n" * breaks
        line_start = len(text)
        for cell, column in zip(line, columns, strict=True):
            text = text.ljust(line_start + column)
            for number, word in enumerate(cell):
                text += f" {word.text}" if number else word.text
                span = Span(len(text) - len(word.text), len(text))
                words.append(Word(span, _box(word, size), round(word.confidence, 3)))
                if word.doubt:
                    doubts.append(Doubt(span, word.doubt))
    return Page(text + "\n", tuple(words), method, doubts=tuple(doubts))


def _gather_lines(runs: list[Run]) -> list[Run]:
    lines: list[Run] = []
    for run in sorted(runs, key=lambda run: run[0].middle + run[-1].middle):
        offset, line = min(((_offset(run, line), line) for line in lines[-4:]), key=lambda o: o[0], default=(1, []))
        if offset < 0.5:
            line.extend(run)
        else:
            lines.append(list(run))
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _offset(run: Run, line: Run) -> float:
    """How far, in text heights, a run lies above or below the nearest word of a line."""
    left, right = run[0].left, run[-1].right
    nearest = _nearest(run, line)
    end = run[0] if nearest.left < left else run[-1]
    height = max(min(end.height, nearest.height), 1)
    shared = min(right, nearest.right) - max(left, nearest.left)
    if shared > 0.6 * min(nearest.width, right - left) and shared > 0.5 * height:
        return 1  # one lies over the other
    return abs(end.middle - nearest.middle) / height


def _nearest(run: Run, line: Run) -> PlacedWord:
    return min(line, key=lambda word: max(word.left - run[-1].right, run[0].left - word.right))


def _character_width(words: Sequence[PlacedWord]) -> float:
    # From one word's start to the next one's is exact for typewriter print, where ink widths fall short.
    steps = [
        (following.left - word.left) / (len(word.text) + 1)
        for word, following in pairwise(words)
        if len(word.text) > 2 and 0 < following.left - word.right < 1.6 * word.width / len(word.text)
    ]
    return max(median(steps or [word.width / len(word.text) for word in words]), 1)


def _split_into_cells(lines: list[Run], pitch: float, rules: Sequence[Rule]) -> list[list[Run]]:
    """At rules, at wide gaps, and at narrower ones where a long label nearly reaches the next column."""
    starts = [_starts_after_wide_gaps(line, pitch) for line in lines]
    space = median([following.left - word.right for line in lines for word, following in pairwise(line)] or [0])
    result = []
    for row, line in enumerate(lines):
        columns = [start for near in starts[max(row - 2, 0) : row + 3] for start in near]
        crossing = [rule for rule in rules if rule.parts(line[0].left, line[-1].right, line[0].middle)]
        cells = [[line[0]]]
        for word, following in pairwise(line):
            is_in_column = any(abs(following.left - start) < _SAME_COLUMN * pitch for start in columns)
            is_apart = is_in_column and following.left - word.right > _WIDE_SPACE * space
            is_ruled = any(
                rule.parts(word.right - pitch / 2, following.left + pitch / 2, word.middle) for rule in crossing
            )
            if following.left in starts[row] or is_apart or is_ruled:
                cells.append([])
            cells[-1].append(following)
        result.append(cells)
    return result


def _starts_after_wide_gaps(line: Run, pitch: float) -> list[float]:
    own_pitch = sum(word.width for word in line) / sum(len(word.text) for word in line)
    gap = _COLUMN_GAP * (own_pitch if own_pitch > 1.1 * pitch else pitch)  # headings have wider spaces
    return [following.left for word, following in pairwise(line) if following.left - word.right > gap]


def _left_edges(cells: list[Run], rules: Sequence[Rule]) -> list[float]:
    """A ruled cell starts at its rule, so that centred figures line up. The outermost rule leaves indentation be."""
    edges = []
    for before, cell in pairwise([[], *cells]):
        passed = [
            rule.x for rule in rules if rule.parts(before[-1].left if before else 0, cell[0].right, cell[0].middle)
        ]
        is_inner = passed and (before or max(passed) - min(passed) > 3 * cell[0].height)
        edges.append(max(passed) if is_inner else cell[0].left)
    return edges


def _assign_columns(lines: list[list[Run]], lefts: list[list[float]], pitch: float) -> list[list[int]]:
    """Cells that start at the same place get the same column, pushed right where narrow print needs the room."""
    starts = sorted((left, row, n) for row, line in enumerate(lefts) for n, left in enumerate(line))
    stacks: list[list[tuple[float, int, int]]] = []
    for start in starts:
        if (
            not stacks
            or start[0] - stacks[-1][-1][0] > _SAME_COLUMN * pitch
            or start[0] - stacks[-1][0][0] > _COLUMN_DRIFT * pitch
        ):
            stacks.append([])
        stacks[-1].append(start)
    # A stamp or a speck in the margin must not indent the whole page.
    margin = next((stack for stack in stacks if len(stack) > len(lines) // 12), stacks[0])
    origin = median(left for left, _, _ in margin)
    columns = [[0] * len(line) for line in lines]
    first_free = [0] * len(lines)
    for stack in stacks:
        wanted = max(round((median(left for left, _, _ in stack) - origin) / pitch), 0)
        column = max(wanted, *(first_free[row] for _, row, _ in stack)) if wanted else 0
        for _, row, n in stack:
            columns[row][n] = max(column, first_free[row])
            first_free[row] = columns[row][n] + sum(len(word.text) + 1 for word in lines[row][n]) + 1
    return columns


def _line_breaks(lines: list[Run]) -> list[int]:
    """The number of line ends before each line."""
    steps = [below[0].middle - _nearest(below[:1], above).middle for above, below in pairwise(lines)]
    height = median(word.height for line in lines for word in line)
    close = sorted(step for step in steps if 0.8 * height < step < 3 * height)  # double spacing too
    usual = close[len(close) // 4] if len(close) > 2 else 1.3 * height
    return [0, *(1 if -usual < step <= _PARAGRAPH_GAP * usual else 2 for step in steps)]


def _box(word: PlacedWord, size: tuple[int, int]) -> Box:
    edges = zip((word.left, word.top, word.right, word.bottom), size * 2, strict=True)
    return Box(*(round(min(max(float(edge) / extent, 0.0), 1.0), 4) for edge, extent in edges))
