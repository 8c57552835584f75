"""One row's candidates from the reader, as a chance for each value of a field."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import prod
from typing import NamedTuple

from abstractor.codebook.model import Field
from abstractor.codebook.values import choice_value
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.reader.outputs import NODES_EXAMINED, NODES_POSITIVE

_OPEN_CHOICES = 3  # of several, the least certain are tried both ways
_NEGLIGIBLE = 1e-4
_UNCOUNTED = -1


class Belief(NamedTuple):
    chance: float
    places: tuple[Candidate, ...] = ()  # together they give the value


Beliefs = dict[str, Belief]  # by value. What is missing from 1 is a value that the reader sees but cannot read.


def stated_beliefs(field: Field, candidates: Sequence[Candidate]) -> Beliefs:
    odds: dict[str, float] = defaultdict(float)
    best: dict[str, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.odds):
        odds[candidate.value] += candidate.odds
        best.setdefault(candidate.value, candidate)
    if field.several:
        return _sets(field, {key: own / (1 + own) for key, own in odds.items() if key}, best)
    total = 1 + sum(odds.values())
    return {"": Belief(1 / total)} | {key: Belief(own / total, (best[key],)) for key, own in odds.items() if key}


def summed_beliefs(key: str, mentions: Sequence[Candidate]) -> Beliefs:
    """The total of the specimens' node counts, each of which may or may not be one."""
    totals: dict[int, float] = {0: 1}
    likeliest: dict[int, Belief] = {0: Belief(1)}
    for mention in (each for each in mentions if each.field == key):
        chance, before, paths = _chance(mention), totals, likeliest
        totals, likeliest = defaultdict(float), {}
        for total in (total for total, share in before.items() if share > _NEGLIGIBLE):
            added = total + int(mention.value) if mention.value and total != _UNCOUNTED else _UNCOUNTED
            for new, share, more in ((total, 1 - chance, ()), (added, chance, (mention,))):
                totals[new] += before[total] * share
                if paths[total].chance * share >= likeliest.get(new, Belief(0)).chance:
                    likeliest[new] = Belief(paths[total].chance * share, paths[total].places + more)
    found = {str(total): Belief(share, likeliest[total].places) for total, share in totals.items() if total > 0}
    nothing, examined = totals.get(0, 0), [each for each in mentions if each.field == NODES_EXAMINED]
    if key == NODES_POSITIVE and examined:
        none_examined = prod(1 - _chance(each) for each in examined)
        likely = tuple(each for each in examined if each.odds > 1) or (max(examined, key=_chance),)
        found["0"], nothing = Belief(nothing * (1 - none_examined), likely), nothing * none_examined
    return found | {"": Belief(nothing + totals.get(_UNCOUNTED, 0))}


def _chance(candidate: Candidate) -> float:
    return candidate.odds / (1 + candidate.odds)


def _sets(field: Field, chances: dict[str, float], best: dict[str, Candidate]) -> Beliefs:
    likely = {key for key, chance in chances.items() if chance > 0.5}
    unsure = sorted(chances, key=lambda key: abs(chances[key] - 0.5))[:_OPEN_CHOICES]
    turned = (set(keys) for count in range(len(unsure) + 1) for keys in combinations(unsure, count))
    return {
        choice_value(field, keys): Belief(
            prod(chance if key in keys else 1 - chance for key, chance in chances.items()),
            tuple(best[key] for key in chances if key in keys),
        )
        for keys in (set[str](), *(likely ^ each for each in turned))
    }
