"""Reasons to check a value, and the rules that found it: each a code with arguments. All their wording stands here.

Code compares them as values, and `str` words one for a person. Studies store a code's name and its arguments, so a
released code keeps both, while its wording is free to change.

>>> Why.SECTION_DIFFERS("addendum", "21 mm")
<SECTION_DIFFERS: The addendum also gives 21 mm.>
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any


@dataclass(frozen=True, slots=True)
class Reason:
    code: "Code"
    args: tuple["str | float | Reason", ...] = ()
    wording: str = field(default="", compare=False)  # a codebook's own

    def __str__(self) -> str:
        return self.wording or str(self.code.value).format(*self.args, all=_Listed(self.args))

    def __repr__(self) -> str:
        return f"<{self.code.name}: {self}>"

    def quoted(self) -> Iterator[str]:
        """Its arguments' words, at any depth. They may come from the report."""
        for arg in self.args:
            yield from arg.quoted() if isinstance(arg, Reason) else [arg] if isinstance(arg, str) else []

    def is_among(self, stored: Container["Reason | None"]) -> bool:
        """Study formats 1 and 2 have only the sentence."""
        return self in stored or Why.SENTENCE(str(self)) in stored

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        from pydantic_core import core_schema  # slow to import, and an OCR process needs none of it

        storing = core_schema.plain_serializer_function_ser_schema(_to_json)
        return core_schema.no_info_plain_validator_function(_from_json, serialization=storing)


class Code(Enum):
    """Its value is the wording, in which `{all:, }` lists every argument."""

    def __call__(self, *args: str | float | Reason) -> Reason:
        return Reason(self, args)


class Why(Code):
    """A value needs checking."""

    SENTENCE = "{}"  # anything that study format 1 or 2 stored
    CHECK = "A cross-check fails."
    CODEBOOK_WARNS = "{0}"
    # Finders
    ANSWER_GOES_ON = "The answer may go on after these words."
    ANSWER_IN_FIGURE = "The answer may be another value than this choice."
    ANSWERS_SLIPPED = "The form's answers seem out of line with its labels."
    DATE_ORDER = "The date could be {} or {}."
    HEDGED = "The report hedges on this."
    IMPLIED = "The report only implies this."
    MAY_BE_DENIED = "The sentence's denial may be of these words too."
    MAY_BE_LABEL = "These words may be a label rather than a finding."
    NEAR_LABEL = "The label “{}” was taken for “{}”."
    NO_ANSWER = "The label was found, but no answer beside it."
    NO_TICK = "No box is ticked."
    NO_VALUE = "The report mentions this, but no value was found."
    NONE_CHOSEN = "The report prints several options here, and it is not clear which is chosen."
    NOT_CODED = "The answer could not be coded."
    ONLY_DISTANCE = "The report gives only a distance."
    ONLY_IN_HISTORY = "Only the {} gives this, so it may be of an earlier finding."
    ONLY_SIMILAR = "No listed wording fits; this choice is only the most similar."
    OTHER_UNIT = "The answer may not be in {}."
    SEPARATE_MARGIN = "A separately submitted {} may change this."
    SEVERAL_NUMBERS = "The answer holds several numbers."
    SHARED_FIGURE = "One figure follows several tests."
    UNCLEAR_SUBJECT = "The report has these words, but it is not clear what they describe."
    UNKNOWN_LABEL = "The answer fits this field, but its label is not a known one."
    # Node counts
    ALL_POSITIVE = "The words may not mean that all are positive."
    COUNT_INCOMPLETE = "One specimen's count is incomplete."
    COUNT_MISSING = "One specimen's count was not found."
    COUNT_NOT_ADDED = "The sentence has another count, which was not added."
    COUNTED_APART = "The positive ones and the number examined are counted apart."
    COUNTS_ADDED = "Several counts in one specimen were added up."
    RATIO_DISAGREES = "The ratio and its wording disagree."
    # Concepts
    CONCEPT_ASIDE = "“{}” is found only in the {}."
    CONCEPT_ASIDE_LEFT_OUT = "“{}” is found only in the {}, so it was left out."
    CONCEPT_CONSIDERED = "“{}” seems only to be considered, so it was left out."
    CONCEPT_DENIED_FROM_AFAR = "“{}” was left out, but the denial may be of something else."
    CONCEPT_HEDGED = "The report hedges on “{}”."
    CONCEPT_IMPLIED = "The report only implies “{}”."
    CONCEPT_MAY_BE_PAST = "“{}” may be an earlier finding."
    CONCEPT_NOT_CONCLUDED = "“{}” is in the {}, but not in the diagnosis."
    CONCEPT_PAST = "“{}” seems to be past, so it was left out."
    CONCEPT_SUSPECTED = "The report only suspects “{}”, so it was left out."
    MAY_DESCRIBE_NEXT = "The words may describe what follows them instead."
    NEAR_MENTION = "“{}” was taken for “{}”."
    STRAY_WORDS = "It is not clear what “{}” describes."
    # Keywords
    AMENDED = "The {} may change this."
    CODERS_NOTE = "A line here has a registry code, and may be a coder's note on the whole case."
    DIAGNOSIS_FROM_BELOW = "The diagnosis is that of the heading below."
    DIAGNOSIS_HEDGED = "The report hedges on a diagnosis."
    GRAVER_FINDING = "A graver finding is named too, and was left out."
    GUESSED_PROCEDURE = "The heading's last words were taken for the procedure."
    LONG_DIAGNOSIS = "This is long for the name of a diagnosis."
    MAY_BE_PART = "This may be a part of the specimen above."
    MODEL_UNSURE = "The trained model differs from the rules, and is not sure."
    NEAR_TERM = "The keyword is only like this term."
    NO_DIAGNOSIS = "No diagnosis was found."
    NO_KNOWN_SITE = "No known site was found."
    NO_PROCEDURE = "No known procedure stands in the heading."
    NO_SITE = "No site was found."
    NO_SPECIMEN = "No specimen was found."
    NO_USUAL_HEADING = "This long report gives the specimen no heading of the usual form."
    SEVERAL_DIAGNOSES = "Several findings were taken as separate diagnoses."
    SEVERAL_SITES = "The sentence names more than one site."
    UNKNOWN_DIAGNOSIS = "The words are not known as a diagnosis."
    UNKNOWN_SITE = "The heading has words that are not known as a site."
    WORDS_ABOVE_LEFT_OUT = "Words above the diagnosis were left out."
    WORDS_LEFT_OUT = "Words on the diagnosis line were left out."
    # Text without line ends
    HIDDEN_HEADING = "The report has no line ends, and may name another specimen here."
    LONG_FLAT_REPORT = "This long report has no line ends, so its parts are a guess."
    UNSURE_LINE_END = "The report has no line ends, and one may belong here."
    # Rows
    BOTH_SIDES_ONLY_IN = "Both sides are named, but only in the {}."
    NO_SIDE = "No side was found."
    OTHER_SIDE = "The {} names the other side."
    SIDE_ONLY_IN = "The side is named only in the {}."
    WHICH_SIDE = "The report does not say which side this is about."
    WHICH_SPECIMEN = "The report does not say which specimen this is about."
    # The judge and derivations
    DERIVED_DIFFERS = "By {} this would be {}."
    GATE_NOT_FOUND = "The report gives a value, but “{}” was not found."
    MAY_BE_MISSED = "The report may give this in words that were not understood."
    MAY_MEAN = "The report may also mean {}."
    MAY_MEAN_CHOICE = "The report may also mean “{}”."
    MAY_NOT_MEAN = "It is not certain that the report's words mean this value."
    ONLY_IN = "Found only in the {}."
    OTHER_TUMOUR = "This may be said of another tumour."
    RANGE = "The report gives a range."
    RESTS_ON = "It rests on “{}”, which needs checking."
    SECTION_DIFFERS = "The {} also gives {}."
    STATED_DIFFERS = "The report also gives {}."
    WRONG_SUM = "This does not add up to “{}”."
    # Files that are not one report of the codebook's type
    CHART = "The file seems to be a chart, with notes or letters that are no operative or pathology report."
    NO_REPORT = "It seems to be a note, letter or form, and no operative or pathology report."
    OTHER_OPERATION_BEGINS = "Another operation's report seems to begin on page {}."
    OTHER_OPERATIONS_PAGE = "Page {} seems to belong to another operation than page {}."
    OTHER_PATIENT_BEGINS = "Another patient's report seems to begin on page {}."
    OTHER_PATIENTS_PAGE = "Page {} seems to belong to another patient than page {}."
    OTHER_TYPE = "The report seems to be of another type: {}."
    SIDE_BY_SIDE = "Page {} seems to hold two patients' reports, side by side."
    # Review
    BLIND = "Read this from the report."
    NOW_EMPTY = "Since this was decided, the suggestion has become empty"
    NOW_SUGGESTED = "Since this was decided, the suggestion has become “{}”"
    POSTPONED = "A reviewer postponed this"
    ROW_NOT_FOUND = "This row was not found in the text, so nothing is suggested for it"
    SIDE_GONE = "The text no longer seems to describe this side. Keep it, change its side, or remove it"
    SPECIMEN_GONE = "The text no longer seems to describe this specimen. Keep it or remove it"


class Misread(Code):
    """Text may have been misread, so that a value which rests on it needs checking."""

    ACROSS_LINES = "the print stands across or beside the lines"
    BETWEEN_LINES = "this correction stands between the lines"
    CORRECTED = '"{}" was corrected to "{}"'
    COVERED = "the print is covered"
    HANDWRITTEN = '"{}" may be handwritten'
    HANDWRITTEN_CORRECTION = "the correction may be handwritten"
    HIDDEN = "something hides the print here"
    I_OR_STRAY_INK = '"{}" may be an I or a stray mark'
    ILLEGIBLE = "some print on the scan could not be read"
    ILLEGIBLE_CORRECTION = "a correction on the scan could not be read"
    IN_PICTURE = "this picture {}"
    LOST_POINT = '"{}" may have lost a decimal point'
    LOST_UNIT = "the unit may have lost a letter"
    MAY_BE_STRUCK = "it is unclear whether a line strikes this out"
    ON_PAGE = "Page {} {}"
    OVERLAID = "something lies over this line"
    OVERPRINTED = "two texts are printed over each other"
    PARTLY_COVERED = "some of the print is partly covered"
    STAMPED = "a stamp or a drawing lies over the print"
    STRAY_INK = '"{}" may be a stray mark'
    STRIKE_ON_LINE = "words on this line may be struck out"
    STRUCK_OUT = "the answer is struck out"
    TWO_READINGS = '"{}" may also be read as "{}"'
    UNCLEAR_ON_PAGE = '"{}" is unclear on the page'
    UNCLEAR_ON_SCAN = '"{}" is unclear on the scan'
    UNCLEAR_RING = "it is unclear what is circled on this line"
    UNCLEAR_SIGN = 'it is unclear what "{}" says here'
    UNCLEAR_STRIKE = "it is unclear which words on this line are struck out"
    UNCLEAR_TICK = "it is unclear on the scan whether a box is ticked"
    UNREAD_PICTURE = "a picture here could not be read"


class PageProblem(Code):
    """A page was read badly, or not at all. Each completes "Page 2 ..."."""

    BAD_ATTACHMENT = 'could not be read: it is the attachment "{}", and {}'
    BAD_PICTURE = "is damaged or too large"
    BLACK = "could not be read: it is black"
    BLURRED = "was read badly: it may be handwritten, faint or blurred"
    BLURRED_PICTURE = "was read badly: it may be handwritten, small or blurred"
    CUT_SHORT = "was probably cut short: it fills a cell of Excel to its limit"
    COMMENTED = "has a comment, shown in the text as [comment]"
    DAMAGED = "could not be read: it is damaged"
    EMBEDDED = (
        "could not be read: it is a document or control of another program, inside the Word file; "
        "print the file as a PDF"
    )
    HIDDEN_PRINT = "has print that cannot be read, shown in the text as {}"
    HOLDS_PICTURE = "holds a picture that {}"
    LINKED_PICTURE = (
        "could not be read: it is a picture that is only linked, or is a drawing; print the Word file as a PDF"
    )
    MOSTLY_HANDWRITTEN = "was read badly: it may be handwritten"
    NO_PRINT = "could not be read: its pictures hold no print"
    OCR_FAILED = "could not be read: the text reader failed ({})"
    OCR_TOO_SLOW = "could not be read: the text reader took too long"
    PARTLY_READ = "was read only in part: it may hold handwriting or a drawing"
    PHOTOGRAPH = "could not be read: it looks like a photograph"
    TOO_LARGE = "could not be read: it holds too large a picture, or too many; scan it at 600 dpi or less"
    TOO_SMALL = "could not be read: it is too small to hold print"


class How(Code):
    """A value was found: the rule of a suggestion."""

    IN_SECTION = "{}, in the {}"
    # Finders
    ADDED_UP = "Added up ({all: + })"
    AFTER_LABEL = "After the label “{}”"
    ANSWER = "An answer"
    BELOW_TEST = "Below the test's name"
    BESIDE_TEST = "Beside the test's name"
    BY_SIMILARITY = "{}, by similarity"
    COUNT = "A count"
    DENIED_PHRASE = "A denied phrase"
    IMPLIED_BY_DISTANCE = "Implied by the distance"
    MARGIN_DISTANCE = "A distance from the {}"
    MARGIN_STATUS = "The {}'s status"
    MENTIONED = "Mentioned"
    NEAREST_MARGIN = "The nearest {}"
    NOT_FOUND = "Nothing was found for this field"
    PHRASE = "A phrase"
    READER = "Found by the trained reader"
    READER_FINDS_NONE = "The trained reader finds that the report does not give this"
    SPECIMEN_HEADING = "The specimen's heading"
    STAGE_CODE = "A stage code"
    # Concepts, keywords and sides
    AS_DIAGNOSIS = "Named as the diagnosis"
    CONCEPT_LINK = "The rule “{}”"
    IN_A_HEADING = "Named in a heading"
    IN_OWN_HEADING = "Named in the heading"
    IN_SENTENCE = "Named in a sentence"
    LESSON = "Taught by a lesson"
    LIKE_TERM = "“{}” is {:.0%} like this term"
    LISTED_PHRASE = "A listed phrase"
    NAME_OF_TERM = "“{}” is a name of this term"
    NAMED_IN = "Named in the {}"
    NO_SIDE_NAMED = "No side is named"
    NO_TERM = "No term is like the keyword"
    SIMILARITY = "Similarity"
    TRAINED_MODEL = "Picked by the study's trained model"
    # Derivations
    ADDED_AS_DEFAULT = "{}: no other applies"
    ADDED_FROM = "{}: from {}"
    CHOICES = "“{all:”, “}”"
    FIELD_VALUE = "“{}: {}”"
    NOT_APPLICABLE = "Does not apply, given “{}”"
    SOURCES = "{all: and }"
    STEPS = "{all:; }"
    WORKED_OUT = "Worked out from {}"
    # Review
    ADDED_BY_REVIEWER = "Added by a reviewer"
    NO_SUGGESTIONS = "This file shows no suggestions"


_CODES = {code.name: code for kind in Code.__subclasses__() for code in kind}


def worded(reasons: Iterable[Reason]) -> tuple[str, ...]:
    """Each sentence once, since several cross-checks may share one."""
    return tuple(dict.fromkeys(map(str, reasons)))


class _Listed(tuple[object, ...]):
    def __format__(self, separator: str) -> str:
        return separator.join(map(str, self))


def _to_json(reason: Reason) -> dict[str, object]:
    """The code is a key, so that erasing a name, which changes a record's strings, reaches only the arguments."""
    args = [_to_json(arg) if isinstance(arg, Reason) else arg for arg in reason.args]
    return {reason.code.name: args} | ({"wording": reason.wording} if reason.wording else {})


def _from_json(stored: Any) -> Any:
    if isinstance(stored, str):
        return Why.SENTENCE(stored) if stored else None
    if isinstance(stored, Reason):
        return stored
    try:
        (name, args), *_ = stored.items()
        nested = tuple(arg if isinstance(arg, str | int | float) else _from_json(arg) for arg in args)
        reason = Reason(_CODES[name], nested, stored.get("wording", ""))
        str(reason)  # fails now, and not in the window, if an argument is missing
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError("not a known reason") from error
    return reason
