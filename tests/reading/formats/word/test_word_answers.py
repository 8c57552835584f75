import random
import re

import pytest
from word_files import add_table, paragraph, report, run, suggested

from abstractor.reading.formats.word.answers import with_tick_boxes
from abstractor.reading.formats.word.placeholders import CHOSEN, END_CHOSEN

LABEL = "Lymphovascular invasion"
UNDERLINED, BOXED = '<w:u w:val="single"/>', '<w:bdr w:val="single"/>'


def emoji(sign):
    choice = f'<mc:Choice><se:symEx xmlns:se="urn:se" se:font="Segoe UI Emoji" se:char="{ord(sign):X}"/></mc:Choice>'
    return f"<w:r><mc:AlternateContent>{choice}<mc:Fallback><w:t>{sign}</w:t></mc:Fallback></mc:AlternateContent></w:r>"


def answer(made):
    return suggested(made)["lymphovascular_invasion"]


@pytest.mark.parametrize(
    "options",
    [
        "Present    ✔ Absent",
        "Present    ✅ Absent",
        "Present    ☑ Absent",
        "Present / ✓Absent",
        "✔️ Absent    Present",
        "Absent ✔    Present",
        "Present    Absent ✔",
        "Present ✔Absent",
        "Present    ✔ Not identified    Indeterminate",
        "❌ Present    ✅ Absent",
        "Present ❌    Absent ✅",
        "☐ Present    ✔ Absent",
        "⬜ Present ❌ Absent",
        "Present    ✗ Absent",
        "( ) Present (✔) Absent",
        "✔ Absent",
        "Absent ✔",
        "\nPresent\n✔ Absent",
        "\n❌ Present\n✅ Absent",
    ],
)
@pytest.mark.parametrize("as_emoji", [False, True])
def test_a_tick_gives_its_option(options, as_emoji):
    def runs(line):
        return (emoji(part) if as_emoji and not part.isascii() else part for part in re.split("([^ -~])", line))

    made = report(*(paragraph(*runs(line)) for line in f"{LABEL}: {options}".split("\n")))
    assert answer(made) == ("absent", False)


@pytest.mark.parametrize(
    "line",
    [
        f"{LABEL}: Present ✔ Absent",
        f"{LABEL}: Present   ☑   Absent",
        f"{LABEL}: Present    ❌ Absent",
        f"{LABEL}: ❌",
        f"❌ {LABEL}",
        f"{LABEL}    ❌",
    ],
)
def test_a_sign_that_may_say_either_is_marked(line):
    assert answer(report(paragraph(line)))[1]


@pytest.mark.parametrize("signs", [("", "✔"), ("☐", "☒"), ("❌", "✅")])
def test_a_tick_in_a_table_takes_the_heading_of_its_column(signs):
    add_table(made := report(), ("Feature", "Present", "Absent"), ("Necrosis", "✔", ""), (LABEL, *signs))
    assert answer(made) == ("absent", False)
    for cell in made.tables[0].rows[0].cells:
        cell.paragraphs[0].runs[0].underline = True
    assert answer(made) == ("absent", False)


@pytest.mark.parametrize("look", [UNDERLINED, BOXED, '<w:highlight w:val="yellow"/>'])
def test_an_underlined_or_boxed_option_is_the_answer(look):
    chosen = run("Not id", look) + run("entified", look)
    assert answer(report(paragraph(f"{LABEL}: Present / ", chosen))) == ("absent", False)
    assert answer(report(paragraph(f"{LABEL}:"), paragraph("Present"), paragraph(chosen))) == ("absent", False)
    assert answer(report(paragraph(run(f"{LABEL}:", look), " not ", run("present", look)))) == ("absent", False)


def test_no_word_is_lost_and_no_mark_is_left():
    chance = random.Random(1)
    parts = ["ER:", "Yes", "No", "solid", "2", "/", "✔", "❌", "☐", "☒", " ", "  ", "\n", f"{CHOSEN}No{END_CHOSEN}"]
    for _ in range(1000):
        text = " ".join(chance.choices(parts, k=chance.randint(1, 10)))
        result = with_tick_boxes(text)
        assert set(re.findall(r"\w+", result.replace("[X]", "").replace("[unclear]", ""))) == set(
            re.findall(r"\w+", text)
        )
        assert result.replace("\n", "").isprintable()
