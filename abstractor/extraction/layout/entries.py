"""Lines to entries: which lines only continue the label or value above them. Layout ends here."""

from collections.abc import Sequence
from itertools import pairwise

from abstractor.extraction.layout.entry import LONGEST_LABEL, Entry
from abstractor.extraction.layout.labels import LineSplitter
from abstractor.extraction.layout.lines import Line, column_of, is_gap
from abstractor.extraction.matching.tokens import is_word, words_of
from abstractor.extraction.matching.vocabulary import Vocabulary

_LONGEST_BARE_LABEL = 10
_SHORT_ANSWER = 6
_LIST_ITEM = 3


def read_entries(lines: Sequence[Line], text: str, vocabulary: Vocabulary) -> list[Entry]:
    splitter = LineSplitter(text, vocabulary)
    entries: list[Entry] = []
    keyed: Entry | None = None
    for index, line in enumerate(lines):
        if entries and lists_options(line) and (keyed is entries[-1] or is_keyed(entries[-1], line)):
            keyed = entries[-1]
            look_up(keyed, line)
        elif line.tokens:
            first, *rest = splitter.entries_of(line)
            if not (first.label or first.value):  # nothing but a sign or an empty box
                continue
            join = _Join(text, vocabulary, entries[-1], lines[index - 1], first, line) if entries else None
            line.runs_on = bool(join and join.is_in_mid_sentence())
            if not (join and join.absorb()):
                entries.append(first)
            entries += rest
        elif entries:  # a line of boxes, none ticked
            entries[-1].has_options = True
    return entries


class _Join:
    """The end of one line and the start of the next."""

    def __init__(self, text: str, vocabulary: Vocabulary, entry: Entry, above: Line, new: Entry, line: Line) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.signposts = vocabulary.signposts
        self.entry, self.above = entry, above
        self.new, self.line = new, line
        first = line.tokens[0]
        self.deeper = new.indent > entry.indent
        self.lower_case = not new.bulleted and (text[first.start : first.end].islower() or first.word == "(")
        self.unfinished = self._is_unfinished()
        self.wrapped = self._is_wrapped()
        self.runs_on = self.unfinished or self.lower_case or self.wrapped

    def is_in_mid_sentence(self) -> bool:
        """Stricter than being one entry, as a label and the answer below it are."""
        if self.line.is_restored or self.line.after_blank or not self.above.tokens:
            return False
        first, last = self.line.tokens[0], self.above.tokens[-1]
        if last.word == "-":
            return self.lower_case and self.text[last.start - 1].isalpha()  # a divided word
        if self.unfinished and last.word != "a":  # as in "type A"
            return True
        if first.word in ":;" or (last.word in ":;" and self._closes_bracket()):
            return True
        if last.word in ".:;" or self.text[first.start : first.end].istitle():
            return False
        is_list = self.text[self.above.tokens[0].start].islower() and not self.above.runs_on  # all in small letters
        return self.wrapped or (self.lower_case and (self.line.follows_full_line or not is_list))

    def absorb(self) -> bool:
        """Adds the new entry to the one before it, if it only continues that."""
        entry, new = self.entry, self.new
        if self._continues_label():
            entry.label += new.label if new.in_column else new.label + new.value
            entry.value += new.value if new.in_column else []
            entry.cuts |= new.cuts - {token.start for token in new.value[:1]}
            return True
        if self._label_continues_heading() and self._names_specimen():
            entry.label, entry.value, entry.explicit = entry.value + new.label, new.value, True
            return True
        if self._stands_above() or (self.deeper and not self.runs_on and self._names_specimen()):
            entry.label, entry.value, entry.explicit = entry.label or entry.value, [], True
        if self._label_was_wrapped():
            entry.label, entry.value = entry.label + entry.value + new.label, new.value
            entry.explicit, entry.cuts = True, new.cuts
            return True
        if not self._continues_value():
            return False
        first, last = self.line.tokens[0], (new.value or new.label)[-1]
        if entry.value and (new.has_options or not (self.unfinished or self.wrapped)):
            entry.value.append(first._replace(word=",", end=first.start))  # a line break that parts two items
        start = first.start if self.unfinished or not new.bulleted else (new.label or new.value)[0].start
        entry.value += new.value if new.has_options else [t for t in self.line.tokens if start <= t.start <= last.start]
        entry.has_options |= new.has_options
        entry.cuts |= new.cuts - {token.start for token in self.line.tokens[:2] if not is_word(first.word)}
        return True

    def _continues_label(self) -> bool:
        """In a table, a long label wraps within its column."""
        entry, new, exact = self.entry, self.new, self.signposts.exact
        if not (entry.in_column and entry.value) or new.bulleted or new.after_blank or new.explicit != new.in_column:
            return False
        fragment = new.label if new.in_column else new.label + new.value
        if (
            fragment[-1].end - self.line.offset > column_of(entry.value[0], self.text)
            or len(entry.label) > LONGEST_LABEL
        ):
            return False
        words, before = words_of(fragment), entry.label_words
        if before.count("(") > before.count(")"):
            return True
        if before[-1] in self.vocabulary.unfinished and not (new.in_column and exact(words) and not self.lower_case):
            return True
        if new.in_column and self.lower_case and not self.text[entry.label[0].start].islower():
            return True
        if new.indent < entry.indent or (new.in_column and exact(words) and (not self.deeper or exact(before))):
            return False
        return (self.deeper and not new.in_column) or (not exact(before) and bool(exact(before + words)))

    def _names_specimen(self) -> bool:
        entry = self.entry
        if entry.label or not entry.number or len(entry.value) > 2 * LONGEST_LABEL:
            return False
        return bool(self.vocabulary.specimen_kind(self.vocabulary.match(self.text, entry.value)))

    def _label_continues_heading(self) -> bool:
        new = self.new
        return (
            self.runs_on
            and new.explicit
            and not (new.bulleted or new.in_column or self.vocabulary.is_label(new.label_words))
        )

    def _stands_above(self) -> bool:
        """A few words without a colon are a label where the next line is indented under them."""
        entry = self.entry
        words = entry.label or entry.value
        if entry.explicit or entry.bulleted or not self.deeper or len(words) > _LONGEST_BARE_LABEL:
            return False
        if words != self.above.tokens or words[-1].word in ".,;" or self.runs_on:
            return False
        return bool(entry.label) or not self.new.bulleted

    def _label_was_wrapped(self) -> bool:
        entry, new, is_label = self.entry, self.new, self.vocabulary.is_label
        if entry.explicit or not new.explicit or new.bulleted or new.after_blank or len(entry.value) >= LONGEST_LABEL:
            return False
        before = words_of(entry.label + entry.value)
        return (
            not is_label(new.label_words)
            and not is_label(before)
            and bool(self.signposts.exact(before + new.label_words))
        )

    def _continues_value(self) -> bool:
        entry, new, line = self.entry, self.new, self.line
        if new.is_part:
            return False
        if new.has_options:
            return not new.label and bool(entry.label)
        signpost = self.signposts.exact(entry.label_words) if entry.label else None
        plain = not (new.explicit or new.bulleted)
        answered = signpost and entry.explicit and not entry.value and plain and self.deeper
        if answered and (not new.label or self.vocabulary.is_answer(new.label_words)):
            return True
        bare_answer = not (new.explicit or new.value or new.number) and self.vocabulary.is_answer(new.label_words)
        if bare_answer and not entry.value and ((signpost and signpost.targets) or (entry.explicit and self.deeper)):
            return True
        last_words = len(line.tokens) <= _LIST_ITEM and line.words[-1] == "." and self.above.words[-1:] != ["."]
        if last_words and not new.explicit and self.wrapped:
            return True
        if new.label and self.vocabulary.is_label(new.label_words) and (new.explicit or not self.unfinished):
            return not entry.label and self.lower_case and self.wrapped
        if self.unfinished and entry.value:
            return not new.bulleted or (bool(new.number) and (new.in_column or not new.explicit))
        if entry.label and not entry.value:
            return not self.vocabulary.section_headed(entry.label_words) and self._answers()
        fields = (self.vocabulary.codebook.field(target.field) for target in (signpost.targets if signpost else ()))
        listed = len(line.tokens) <= _LIST_ITEM and any(field.several for field in fields)
        if new.after_blank or new.bulleted:
            return listed and not (new.after_blank or new.number or entry.bulleted)
        if new.explicit:
            in_value_column = entry.in_column and new.indent >= column_of(entry.value[0], self.text) - 2
            return in_value_column or (self.lower_case and self.wrapped)
        hanging = self.deeper and bool(signpost or entry.in_column or entry.bulleted)
        return hanging or listed or self.lower_case or self.wrapped

    def _answers(self) -> bool:
        """Whether the line is the value of the bare label above it."""
        entry, new, length = self.entry, self.new, len(self.line.tokens)
        signpost = self.signposts.exact(entry.label_words)
        if not (signpost and signpost.targets):
            return entry.explicit and not (new.label or new.bulleted) and (self.deeper or length <= 2 * _SHORT_ANSWER)
        if new.bulleted and not (new.number or entry.bulleted) and new.indent == entry.indent:
            return entry.explicit and not (new.explicit and self.signposts.is_bare_subject(entry.label_words))
        if new.explicit or new.bulleted:
            return entry.explicit and self.deeper and not (new.in_column or (new.number and new.explicit))
        return entry.explicit or self.deeper or length <= _SHORT_ANSWER

    def _is_unfinished(self) -> bool:
        """Whether the line above ends in a comma, a hyphen or a word such as "of"."""
        if len(self.above.tokens) < 3 or self.above.options_from is not None:
            return False
        before, last = self.above.tokens[-2:]
        fused = before.end == last.start
        answer = before.word == ":" or fused or is_gap(before, last, self.text)
        return (
            last.word == "," or (last.word == "-" and fused) or (last.word in self.vocabulary.unfinished and not answer)
        )

    def _closes_bracket(self) -> bool:
        tail = words_of(self.entry.value[-40:])
        return tail.count("(") > tail.count(")") and ")" in self.line.words

    def _is_wrapped(self) -> bool:
        """Whether the line above was so full that this one's first word could not have fitted on it."""
        above, first = self.above, self.line.tokens[0]
        if self.line.after_blank or not above.tokens:
            return False
        if self.entry.explicit and self.new.indent <= self.entry.indent < above.indent:
            return False  # back at the margin, after an indented answer
        if self._closes_bracket():
            return True
        answered = (
            self.entry.explicit and self.entry.label[0] in above.tokens and self.signposts.exact(self.entry.label_words)
        )
        opens = self.new.indent < self.entry.indent or self.text[first.start : first.end].istitle()
        if answered and self.new.indent <= self.entry.indent and opens:
            return False
        if not self.entry.in_column and any(is_gap(a, b, self.text) for a, b in pairwise(above.tokens[-3:])):
            return False
        return self.line.follows_full_line


def lists_options(line: Line) -> bool:
    words = line.words
    return len(words) > 2 and words[0].isdecimal() and words[1] == "." and ":" not in words


def is_keyed(entry: Entry, options: Line) -> bool:
    if options.words[0] not in ("0", "1") or options.indent < entry.indent:
        return False
    answer = "".join(filter(is_word, words_of(entry.value[:4])))
    return (
        entry.explicit
        and not entry.number.isdecimal()
        and (answer == "na" or (answer.isdecimal() and len(entry.value) == 1))
    )


def look_up(entry: Entry, options: Line) -> None:
    """Puts the option in the place of its number, if it is on this line."""
    words = options.words
    starts = [at for at in range(len(words) - 1) if words[at].isdecimal() and words[at + 1] == "."]
    for start, end in pairwise([*starts, len(words)]):
        if words_of(entry.value) == (words[start],):
            entry.value = options.tokens[start + 2 : end]
