"""Ticks and underlined options in a Word file's text, written as the tick boxes that extraction knows."""

import re
from collections.abc import Iterator
from itertools import combinations

from abstractor.reading.formats.word.placeholders import CHOSEN, END_CHOSEN
from abstractor.reading.layout.options import are_rivals, tick_boxes_for, tick_chosen
from abstractor.reading.layout.signs import BUTTON_SIGNS, TICK_SIGNS, TICKED, UNTICKED
from abstractor.reasons import Misread
from abstractor.spans import Doubt, Span, replaced

_TICKS, _PLAIN_CROSSES, _CROSSES = "✓✔✅🗸√", "✗✘🗴🗶", "✗✘🗴🗶❌❎✖"
_FULL_BOXES = "".join(sign for sign, box in TICK_SIGNS.items() if box == TICKED)
_EMPTY_BOXES = "".join(sign for sign, box in (TICK_SIGNS | BUTTON_SIGNS).items() if box == UNTICKED) + "⬜🔲🔳"
_TICK = re.compile(f"[{_TICKS}]")
_CROSS = re.compile(rf"(?<!\d)(?<!\d )[{_CROSSES}]|[{_CROSSES}](?! ?\d)")  # between figures, it is a times sign
_FULL = re.compile(rf"\[X\]|[{_TICKS}{_FULL_BOXES}]")
_EMPTY = re.compile(rf"\[ \]|\( \)|[{_EMPTY_BOXES}]")
_SIGN = re.compile(f"{_FULL.pattern}|{_EMPTY.pattern}")
_IN_A_BOX = re.compile(rf"[\[(_]_* ?[{_TICKS}{_CROSSES}] ?_*[\])_]|[☐□][{_TICKS}]")
_CELL = re.compile(r"[^\s/|:?]+(?:(?: |(?<=\b[Nn])/)[^\s/|:?]+)*")
_ONLY_SIGNS = re.compile(rf"(?:  +(?:{_SIGN.pattern}))+")
_LONGEST_LINE = 400  # a longer one is prose
_MOST_OPTIONS = 8


def with_tick_boxes(text: str) -> str:
    """A tick or cross whose meaning is not plain stays as it is, for `find_unclear_ticks`."""
    has_ticks = bool(_TICK.search(text))
    lines: list[str] = []
    chosen: set[int] = set()
    headings: list[re.Match[str]] = []
    for written in text.split("\n"):
        line, picked = _take_out_placeholders(written)
        if len(line) <= _LONGEST_LINE:
            line = _read_crosses(_IN_A_BOX.sub(lambda box: TICKED.ljust(len(box[0])), line), has_ticks)
            if row := _under_headings(line, headings):
                line = row
            elif _SIGN.search(line):
                line = _read_ticks(line)
            elif picked and (ticked := tick_chosen(line, picked)) != line:
                line = ticked
            elif any(are_rivals(one[0], other[0]) for one, other in combinations(_CELL.finditer(line), 2)):
                headings = list(_CELL.finditer(line))
        if not line.strip():
            headings = []
        if line.lstrip().startswith(TICKED) or [span.of(line) for span in picked] == [line.strip()]:
            chosen.add(len(lines))
        lines.append(line)
    for at in sorted(chosen):
        _box_rival_lines(lines, at, chosen)
    return "\n".join(lines)


def find_unclear_ticks(text: str) -> Iterator[Doubt]:
    for line in re.finditer(".+", text):
        if sign := _TICK.search(line[0]) or _CROSS.search(line[0]):
            yield Doubt(Span(*line.span()), Misread.UNCLEAR_SIGN(sign[0]))


def _take_out_placeholders(line: str) -> tuple[str, list[Span]]:
    plain, picked = "", []
    joined = re.sub(f"{END_CHOSEN}( ?){CHOSEN}", r"\1", line)  # Word splits one word into runs at will
    for at, part in enumerate(re.split(f"[{CHOSEN}{END_CHOSEN}]", joined)):
        if at % 2:
            picked.append(Span(len(plain), len(plain) + len(part)))
        plain += part
    return plain, picked


def _read_crosses(line: str, page_has_ticks: bool) -> str:
    """Beside a tick a cross says no, and among empty boxes yes. Alone, it may say either."""
    if _FULL.search(line):
        return _CROSS.sub("☐", line)
    if _EMPTY.search(line):
        return _CROSS.sub("☒", line)
    line = re.sub(rf"(?<=[:? ] )[{_CROSSES}](?= *$|  )", r"\g<0> [unclear]", line)  # or it would pass for no answer
    if page_has_ticks:
        return line
    return re.sub(rf"(?:^|(?<=[:?] )|(?<=  ))[{_PLAIN_CROSSES}](?= ?\w)", "☒", line)


def _under_headings(line: str, headings: list[re.Match[str]]) -> str:
    """A table's row that holds only signs takes its options from the headings, such as Yes and No."""
    first = _SIGN.search(line)
    label = line[: first.start()].rstrip() if first else ""
    if not (headings and label.strip() and _ONLY_SIGNS.fullmatch(line.rstrip(), len(label))):
        return ""
    options = []
    for sign in _SIGN.finditer(line):
        heading = min(headings, key=lambda cell: max(cell.start() - sign.start(), sign.start() - cell.end()))
        options.append(f"{TICKED if _FULL.match(sign[0]) else UNTICKED} {heading[0]}")
    return f"{label.rstrip(':')}: {' '.join(options)}"


def _read_ticks(line: str) -> str:
    """Where only the chosen option has a sign, the others get empty boxes."""
    if _EMPTY.search(line):
        return _EMPTY.sub(UNTICKED, _FULL.sub(TICKED, line))
    ticks = [Span(*tick.span()) for tick in _FULL.finditer(line)]
    blanked = _FULL.sub(lambda tick: "\t" * len(tick[0]), line)
    cells = [Span(*cell.span()) for cell in _CELL.finditer(blanked) if not blanked.startswith((":", "?"), cell.end())]
    sides = [_nearest_cells(line, tick, cells) for tick in ticks]
    sides = [[cell for cell in near if tick_boxes_for(blanked, [cell], is_circled=True)] or near for near in sides]
    if any(len(near) > 1 for near in sides):
        # Signs stand all before their options or all after them, which the first or the last may show.
        if len(sides[0]) == 1 and sides[0][0] > ticks[0]:
            sides = [near[-1:] for near in sides]
        elif len(sides[-1]) == 1 and sides[-1][0] < ticks[-1]:
            sides = [near[:1] for near in sides]
        else:
            is_among_options = any(tick_boxes_for(blanked, near[-1:], is_circled=True) for near in sides)
            return _FULL.sub("✔" if is_among_options or _TICK.search(line) else TICKED, line)
    owners = [near[0] for near in sides if near]
    changes = tick_boxes_for(blanked, owners, is_circled=True)
    if sum(TICKED in text for _, text in changes) < len(ticks):
        return _FULL.sub(TICKED, line)
    return re.sub(r"\t+ ?", "", replaced(blanked, changes)).rstrip()


def _nearest_cells(line: str, tick: Span, cells: list[Span]) -> list[Span]:
    """The words that it belongs to, or those on both sides if it stands no nearer to either."""
    before = [(cell, line[cell.end : tick.start]) for cell in cells if cell.end <= tick.start][-1:]
    after = [(cell, line[tick.end : cell.start]) for cell in cells if cell.start >= tick.end][:1]
    gaps = {cell: min(len(gap), 2) for cell, gap in before + after if not gap.strip(" ")}
    return [cell for cell, gap in gaps.items() if gap == min(gaps.values())]


def _box_rival_lines(lines: list[str], at: int, chosen: set[int]) -> None:
    """For options that stand one under another."""
    answer = lines[at].replace(TICKED, "", 1)
    for step in (-1, 1):
        for other in range(at + step, at + step * _MOST_OPTIONS, step):
            if not 0 <= other < len(lines) or other in chosen:
                break
            if not are_rivals(answer, rival := _CROSS.sub("", lines[other])):
                break
            lines[at], lines[other] = f"{TICKED} {answer.strip()}", f"{UNTICKED} {rival.strip()}"
