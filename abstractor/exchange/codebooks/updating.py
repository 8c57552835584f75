"""A newer bundled codebook, joined with the changes that a person made to their copy of an earlier one."""

from collections.abc import Iterable
from typing import NamedTuple

from abstractor.codebook.loading import CodebookError, digest
from abstractor.codebook.merging import merged
from abstractor.codebook.model import Codebook
from abstractor.codebook.settings import Settings, entries
from abstractor.exchange.codebooks.source import codebook_of, settings_of
from abstractor.exchange.codebooks.wording import differences

# The digests of the codebooks that versions 0.1 and 0.2 bundled, which did not name their own.
_BUNDLED_IN_FORMAT_1 = {
    "breast-operative": "2e061136f6f8 9693338c93f6 0e7e49affcf9",
    "breast-pathology": "1d448e3f6b14 58f33c1e16f6 5d6951babc23 ae7dce5a9fb4",
    "colorectal-pathology": "20edb13cb351 73902f0f4dac b6e08db7c7a8",
    "cervix-concepts": "614fa3e672da",
    "colon-concepts": "f47df50276e8 36aca7644d32",
    "lung-concepts": "51f1982ab69d b1bd43913e91",
    "specimen-keywords": "45eba92a28ad",
}


class Update(NamedTuple):
    in_use: Codebook
    plain: Codebook  # the bundled one, as the study's next version
    with_own_changes: Codebook | None  # None where the two cannot be joined

    @property
    def own_changes(self) -> list[str]:
        return list(differences(self.plain, self.with_own_changes or self.in_use))


def update_of(in_use: Codebook, bundled: Codebook, earlier: Iterable[Codebook], version: int) -> Update | None:
    """None where `bundled` brings nothing new. What `in_use` was edited from is looked for among the `earlier` ones.

    Without it, a person's changes cannot be told from the former wordings, so all that `in_use` has is kept.
    """
    base = next((each for each in earlier if each.bundled == in_use.bundled and _is_as_bundled(each)), None)
    if in_use.bundled == bundled.bundled or (base and base.version > bundled.version):
        return None
    stamp = {"version": str(version), "bundled": bundled.bundled}
    new = settings_of(bundled)
    joined = _loaded(merged(new, settings_of(in_use), settings_of(base) if base else None) | stamp, new)
    if joined and not any(differences(in_use, joined)):
        return None
    return Update(in_use, codebook_of(new | stamp), joined)


def _is_as_bundled(codebook: Codebook) -> bool:
    if codebook.bundled:
        return digest(codebook.source.removesuffix(f"bundled: {codebook.bundled}\n")) == codebook.bundled
    return digest(codebook.source) in _BUNDLED_IN_FORMAT_1.get(codebook.name, "").split()


def _loaded(joined: Settings, new: Settings) -> Codebook | None:
    """Where a new rule rests on a field that the person removed, that field is still read, as a clue."""
    kept = {field["key"] for field in entries(joined, "fields", "clues")}
    removed = [field for field in entries(new, "fields", "clues") if field["key"] not in kept]
    for settings in (joined, joined | {"clues": entries(joined, "clues") + removed}):
        try:
            return codebook_of(settings)
        except CodebookError:
            continue
    return None
