"""Made-up strips of print, worn as scanners and faxes wear it. No report's text is used."""

import random
import re
import string
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from spellchecker import SpellChecker

from abstractor.reading.ocr.engines.networks import Pixels

_NOT_LETTERS = re.compile("Symbol|D050|opens|Math|Initials|OCRB[EFLSX]")
_USUAL = re.compile("Liberation(?!SansNarrow)|Nimbus(?!SansNarrow)|FreeMono|Carlito")
_FIGURES = (
    *("#", "##", "###", "#.#", "#.#", "##.#", "0.#", "#.# x #.#", "#.#x#.#", "#.# cm", "#mm", "## mm", "#,#", "##%"),
    *("#/#", "(#/##)", "#+", "(#+)", "<#", ">##%", "#-#", "##/##/####", "##:##", "@#", "@#-@#", "@.", "(@)", "#."),
    *("#)", "@##-#####", "pT#", "pT#c", "pN0", "pN#a", "M0", "pMX", "I", "II", "III", "IV", "IIIA", "II/III", "-", "-"),
    *("[X]", "[ ]", "=", "&", "*", "x", "no", "not", "No", "of", "a", "in", "is", "≤#", "≥#", "±", "#°", "µm", "•"),
)
_FRAMES = (*["{}"] * 24, "{},", "{},", "{}.", "{}.", "{}:", "{}:", "{};", "({}", "{})", "({})", '"{}"', "{}'s", "{}?")


def find_fonts(folder: Path) -> list[Path]:
    """Each stands as often as it should be drawn: upright faces like Arial, Times and Courier most of all."""
    fonts = sorted(font for font in folder.rglob("*.[ot]tf") if not _NOT_LETTERS.search(font.name))
    return [
        font
        for font in fonts
        for _ in range((5 if _USUAL.search(font.name) else 1) * (1 if re.search("Ita|Obl", font.name) else 5))
    ]


def make_strip(fonts: Sequence[Path], letters: int, chance: random.Random) -> tuple[Pixels, str]:
    """As the reader cuts one from a cleaned page, with the edges of the lines above and below."""
    size = chance.randint(18, 36)
    font, text = _font(chance.choice(fonts), size), _phrase(letters, chance)
    height = round(size * chance.uniform(1.1, 1.55))
    margin = chance.uniform(0.2, 0.45) * height
    image = Image.new("L", (round(font.getlength(text) + 2 * margin), height), 255)
    draw, baseline = ImageDraw.Draw(image), height / 2 + size * chance.uniform(0.22, 0.38)
    draw.text((margin, baseline), text, 0, font, "ls")
    if chance.random() < 0.25:
        distance = chance.choice((-1, 1)) * size * chance.uniform(1.05, 1.25)
        draw.text((margin * chance.random(), baseline + distance), text[::-1], 0, font, "ls")
    if chance.random() < 0.08:
        level = baseline + size * chance.uniform(0.05, 0.3)
        draw.line((0, level, image.width, level + chance.uniform(-2, 2)), 0, chance.randint(1, 3))
    return _wear(np.asarray(image), chance), " ".join(text.split())


def _wear(strip: Pixels, chance: random.Random) -> Pixels:
    noise = np.random.default_rng(chance.getrandbits(32))
    height, width = strip.shape
    slope = chance.gauss(0, 1.5) / width
    levels = cv2.warpAffine(
        strip, np.array([[1, 0, 0], [slope, 1, -slope * width / 2]]), (width, height), borderValue=255
    )
    across, down = chance.choice([(1, 1), (1, 1), (1.5, 1.5), (1.5, 1.5), (1, 0.55), (0.7, 0.7)])
    levels = cv2.GaussianBlur(
        cv2.resize(levels, None, fx=across, fy=down).astype(np.float32), (0, 0), chance.uniform(0.3, 0.9)
    )
    grain = cv2.GaussianBlur(noise.standard_normal(levels.shape, np.float32), (0, 0), chance.uniform(0.3, 1))
    levels = (levels - levels.min()) * 255 / max(np.ptp(levels), 1) + grain / grain.std() * chance.uniform(0, 20)
    if chance.random() < 0.8:
        levels = (levels > chance.triangular(95, 215)) * np.float32(255)
    for _ in range(chance.choice((0, 0, 0, 1, 3))):
        cv2.circle(
            levels, (chance.randrange(levels.shape[1]), chance.randrange(len(levels))), 1, chance.choice((0, 255)), -1
        )
    levels = cv2.resize(levels, (width, height), interpolation=cv2.INTER_AREA if across > 1 else cv2.INTER_LINEAR)
    return np.asarray(cv2.GaussianBlur(levels, (0, 0), 0.8).clip(0, 255), np.uint8)


def _phrase(letters: int, chance: random.Random) -> str:
    case = chance.choice((str.lower, str.lower, str.upper, str.capitalize))
    text = ""
    while len(text) < letters:
        kind = chance.random()
        if kind < 0.22:
            word = re.sub("[#@]", lambda blank: chance.choice(_FILLING[blank[0]]), chance.choice(_FIGURES))
        elif kind < 0.28:
            word = "".join(chance.choices(_ANY, k=chance.randint(1, 6)))
        else:
            words, weights = _words()
            word = chance.choices(words, cum_weights=weights)[0]
            word = (case if chance.random() < 0.85 else str.capitalize)(word)
        text += chance.choice(_FRAMES).format(word) + chance.choice((*" " * 24, "  ", "  ", "-", "/"))
    return text[:letters].strip()


_FILLING = {"#": string.digits, "@": string.ascii_uppercase}
_ANY = 3 * (string.ascii_letters + string.digits) + string.punctuation + "àáäçèéêëíïñóöúüß"


@cache
def _words() -> tuple[list[str], list[float]]:
    """Half are English, the common ones more often, and half are from the lists of report words."""
    english = {word: count**0.5 for word, count in sorted(SpellChecker().word_frequency.items()) if word.isalpha()}
    lists = (files("abstractor.resources") / "lexicon" / f"{name}.txt" for name in ("pathology", "surgery", "plain"))
    clinical = [word for each in lists for word in re.sub("#.*", "", each.read_text("utf-8")).split()]
    weights = [*english.values(), *[sum(english.values()) / len(clinical)] * len(clinical)]
    return [*english, *clinical], list(accumulate(weights))


@cache
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
