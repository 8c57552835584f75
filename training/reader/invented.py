"""Fictitious reports with exact labels, written from `wordings.yaml`, which explains its notation."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml

from abstractor.codebook.loading import english, load_codebook
from abstractor.codebook.model import SIDE
from abstractor.codebook.rules import Test
from abstractor.codebook.values import choice_value, number_value, split_sign
from abstractor.extraction.judging.derivations import derive
from abstractor.extraction.suggestion import Suggestion
from training.reader.data import Report

INVENTED = "invented"
_TRIES = 40
_SLOT = re.compile(r"\{([?@!]?)(\w+)(?:([=~:])([^}]*))?\}")
_SIGNS = {"": "", "<": "[less than |<|< |within |under ]", ">": "[greater than |>|> |at least |more than ]"}
_NODE_TOPICS = ("node specimen", "colorectal nodes")
Values = dict[str, str]


@cache
def _wordings() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("wordings.yaml").read_text(encoding="utf-8"))


def invented(codebook: str, count: int, seed: int) -> Iterator[Report]:
    for number in range(count):
        writer = _Writer(codebook, Random(f"{seed} {codebook} {number}"))
        yield writer.report(f"{INVENTED}-{codebook}-{number}")


class _UnfitError(Exception):
    """The wording is not true of the case."""


class _Writer:
    def __init__(self, codebook: str, chance: Random) -> None:
        self._codebook, self._chance = load_codebook(codebook), chance
        self._specimens = self._node_specimens()
        self._case = self._new_case()
        self._stated: Values = {}
        self._lines: list[tuple[str, list[str]]] = []  # each with the fields that it states
        self._counts: list[tuple[str, list[tuple[str, list[str]]]]] = []

    def report(self, name: str) -> Report:
        chance, share_of_forms = self._chance, self._chance.choice([0, 0, 0.5, 1, 1])
        fullness = chance.choice([0.25, 0.6, 1, 1.2])
        topics = _wordings()["reports"][self._codebook.name].items()
        chosen = [topic for topic, share in topics if share == 1 or chance.random() < share * fullness]
        parts: dict[str, list[list[tuple[str, list[str]]]]] = {"prose": [], "form": []}
        for topic in chosen:
            style = "form" if chance.random() < share_of_forms and "form" in _wordings()["topics"][topic] else "prose"
            parts[style] += self._nodes(topic) if topic in _NODE_TOPICS else [self._statement(topic, style)]
        for own in parts.values():
            if chance.random() < 0.5:
                own[1:] = chance.sample(own[1:], len(own[1:]))
        for part, most in (("history", 1), ("gross", 5)):
            parts[part] = [self._statement(part, "prose") for _ in range(chance.randint(0, most))]
        order = chance.choice([("history", "prose", "form", "gross"), ("history", "gross", "prose", "form")])
        self._lines.append((self._chosen(_wordings()["headings"]["title"]), []))
        for part in (part for part in order if any(parts[part])):
            self._lines.append((self._chosen(_wordings()["headings"][part]), []))
            self._lines += (line for statement in parts[part] for line in statement)
        return self._labelled(name)

    def _labelled(self, name: str) -> Report:
        text, spans, evidence = "", {}, {}
        for line in self._lines:
            spans[id(line)] = [len(text), len(text) + len(line[0])]
            text += line[0] + "\n"
            for key in line[1]:
                evidence.setdefault(key, []).append(spans[id(line)])
        found = self._derived(self._stated)
        derived = [key for key, each in found.items() if each.value and key not in self._stated]
        row = {
            "values": {key: each.value for key, each in found.items() if each.value and key != SIDE},
            "side": self._stated.get(SIDE),
            "evidence": evidence,
            "unsure": [key for key in derived if found[key].reasons_to_check],
            "node_counts": [{"count": n, "evidence": [spans[id(line)] for line in own]} for n, own in self._counts],
        }
        return Report(name, INVENTED, self._codebook.name, text, [row])

    def _derived(self, values: Values) -> dict[str, Suggestion]:
        return derive(self._codebook, {key: Suggestion(value) for key, value in values.items()}, {})

    def _node_specimens(self) -> list[Values]:
        chance, specimens = self._chance, []
        by_side, is_spread = self._codebook.rows == "side", chance.random() < 0.5
        kinds = (
            ["yes"] * chance.choice([0, 1, 1, 2, 3]) + ["no"] * chance.choice([0, 0, 1, 1, 2]) if by_side else ["no"]
        )
        for sentinel in kinds:
            examined = chance.choice([1, 1, 1, 2, 3, 4] if sentinel == "yes" else [1, 2, *range(1, 35)])
            positive = min(chance.choice([0, 1, 1, 2, 3, 5, 11]), examined) * is_spread
            specimens.append({"sentinel": sentinel, "examined": str(examined), "positive": str(positive)})
        return specimens

    def _node_totals(self) -> Values:
        def total(key: str, kinds: tuple[str, ...] = ("yes", "no")) -> int:
            return sum(int(each[key]) for each in self._specimens if each["sentinel"] in kinds)

        totals = {"nodes_examined": total("examined"), "nodes_positive": total("positive")}
        totals |= {"sentinel_nodes_examined": sentinel} if (sentinel := total("examined", ("yes",))) else {}
        return {key: str(amount) for key, amount in totals.items()}

    def _new_case(self) -> Values:
        lists = _wordings()["cases"][self._codebook.name]
        case = {key: self._chance.choice(own.split()).strip("-") for key, own in lists.items()} | self._node_totals()
        micro = min(self._chance.choice([0, 0, 1]), int(case["nodes_positive"]))
        case |= {"nodes_micro": str(micro), "nodes_macro": str(int(case["nodes_positive"]) - micro)}
        if case["nodes_positive"] == "0":
            case = {key: value for key, value in case.items() if not key.startswith("extranodal")}
        case["in_situ"] = "present" if case.get("in_situ_type") else "absent"
        if case.get("invasive_carcinoma") == "absent":
            case = {key: value for key, value in case.items() if "invasive_carcinoma" not in self._conditions(key)}
        return {key: found.value for key, found in self._derived(case).items()}

    def _conditions(self, key: str) -> list[str]:
        return list(self._codebook.field(key).only_if)

    def _nodes(self, topic: str) -> list[list[tuple[str, list[str]]]]:
        statements = []
        for specimen in self._specimens:
            self._case |= specimen
            statements.append(self._statement(topic, "prose"))
            count = f"{specimen['positive']}/{specimen['examined']}{'s' * (specimen['sentinel'] == 'yes')}"
            self._counts.append((count, statements[-1][-2:] if topic == _NODE_TOPICS[1] else statements[-1][-1:]))
        self._stated |= self._node_totals() if statements else {}
        return statements

    def _statement(self, topic: str, style: str) -> list[tuple[str, list[str]]]:
        for _ in range(_TRIES):
            stated, lines = dict(self._stated), []
            try:
                for line in self._chosen(self._chance.choice(_wordings()["topics"][topic][style])).split(" // "):
                    keys: list[str] = []
                    words = _SLOT.sub(lambda slot, own=(stated, keys): self._filled(slot, *own), line).strip()
                    lines.append((words[:1].upper() + words[1:], keys))
            except _UnfitError:
                continue
            self._stated = stated
            if style == "prose" and self._chance.random() < 0.7:
                lines[-1] = lines[-1][0] + ".", lines[-1][1]
            return lines
        return []

    def _chosen(self, template: str) -> str:
        """Outermost first, so that only what is chosen is expanded."""
        words, at = "", 0
        while found := re.compile(r"\$([a-z_]+\d?(?:_lines)?)|\[").search(template, at):
            words, at = words + template[at : found.start()], found.end()
            if found[1]:
                words += self._chosen(_wordings()["words"][found[1]])
                continue
            depth, cuts = 1, [at - 1]
            while depth:
                depth += {"[": 1, "]": -1}.get(template[at], 0)
                cuts += [at] if not depth or (depth == 1 and template[at] == "|") else []
                at += 1
            turn = self._chance.randrange(len(cuts) - 1)
            words += self._chosen(template[cuts[turn] + 1 : cuts[turn + 1]])
        return words + template[at:]

    def _filled(self, slot: re.Match[str], stated: Values, keys: list[str]) -> str:
        mode, key, sign, rest = slot.groups("")
        if key in ("length", "size", "n", "percent"):
            amount = self._chance.randint(1, 12)
            unlabelled = {"n": str(amount), "percent": f"{5 * amount}%", "length": self._length(str(3 * amount), "")}
            return unlabelled.get(key) or self._length(str(self._chance.randint(12, 220)), "dimensions")
        if key in ("smaller", "farther"):
            return self._lesser(key)
        value = self._case.get(key, "")
        if mode in ("@", "!"):
            fits = (key in stated) == (mode == "@")
        elif sign in ("=", "~"):
            options = tuple(rest.removeprefix("not ").removeprefix("only ").split(","))
            test = Test(options=options, inverted=rest.startswith("not "), only=rest.startswith("only "))
            fits, value = test.passes(value) or (sign == "~" and not value), rest if value else ""
        else:
            fits = bool(value)
        if not fits:
            raise _UnfitError
        if not mode and value and key in self._codebook.fields_and_clues:
            field = self._codebook.field(key)
            stated[key] = choice_value(field, f"{stated.get(key, '')}|{value}".split("|")) if field.several else value
            keys.append(key)
        return "" if mode or sign in ("=", "~") else self._written(key, value, rest)

    def _lesser(self, kind: str) -> str:
        """A tumour or a margin that gives way to the case's own."""
        own = self._case.get("tumour_size_mm" if kind == "smaller" else "invasive_margin_mm", "")
        if not own or own.startswith(">"):
            raise _UnfitError
        amount = split_sign(own)[1]
        if kind == "smaller":
            return self._length(number_value(round(amount * self._chance.uniform(0.2, 0.8), 1)), "")
        directions = sorted(
            _wordings()["values"]["direction"].keys() - self._case["invasive_margin_closest"].split("|")
        )
        direction = self._written("direction", self._chance.choice(directions), "")
        return f"{self._length(str(int(amount) + self._chance.randint(2, 25)), '')} from the {direction} margin"

    def _written(self, key: str, value: str, style: str) -> str:
        if key.endswith("_mm"):
            return self._length(value, style)
        if style == "word":
            return next((word for word, number in english().numbers.items() if str(number) == value), value)
        if (style or key) not in _wordings()["values"]:
            return value
        wordings = {str(choice): words for choice, words in _wordings()["values"][style or key].items()}
        if not wordings.keys() >= set(choices := value.split("|")):
            raise _UnfitError
        *first, last = (self._chosen(wordings[each]) for each in self._chance.sample(choices, len(choices)))
        return ", ".join(first) + self._chosen("[ and | and |, |/]") * bool(first) + last

    def _length(self, value: str, style: str) -> str:
        sign, amount = split_sign(value)
        unit = style if style in ("mm", "cm") else self._chance.choice(["mm", "cm"])
        sizes = [amount] + [
            round(amount * self._chance.uniform(0.4, 0.95)) or 1 for _ in range(2 * (style == "dimensions"))
        ]
        sizes = sizes if amount > 2 else sizes[:1]
        if self._chance.random() < 0.2:
            self._chance.shuffle(sizes)
        numbers = " x ".join(
            number_value(size) if unit == "mm" else f"{size / 10:.2f}".removesuffix("0") for size in sizes
        )
        return self._chosen(_SIGNS[sign] + numbers + ("" if style == unit else f"[ | | |]{unit}"))
