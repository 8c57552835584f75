"""Codebooks from YAML: bundled ones by name, and a user's own by path."""

import re
from copy import deepcopy
from functools import cache, lru_cache, reduce
from hashlib import sha256
from pathlib import Path

import yaml
from pydantic import ValidationError

from abstractor.codebook.codes import settle_codes
from abstractor.codebook.faults import Fault
from abstractor.codebook.language import Language, Scope
from abstractor.codebook.migration import FORMAT, migrate_file, migrate_stored
from abstractor.codebook.model import Codebook
from abstractor.codebook.parts import ExpansionError, expanded
from abstractor.codebook.settings import Settings, bundled_files, check_extent, read_bundled, read_yaml, write_yaml
from abstractor.codebook.validation import faults
from abstractor.errors import AbstractorError

MOST_BYTES = 2_000_000
OTHER_LANGUAGES = ("dutch", "italian")


class CodebookError(AbstractorError):
    pass


def bundled_names() -> list[str]:
    return bundled_files()


def bundled_codebooks() -> list[Codebook]:
    return [_bundled(name) for name in bundled_names()]


def load_codebook(name_or_path: str) -> Codebook:
    if name_or_path in bundled_names():
        return _bundled(name_or_path)
    path = Path(name_or_path)
    if not path.is_file():
        raise CodebookError(f"There is no codebook '{name_or_path}'. Give a file, or {' or '.join(bundled_names())}.")
    try:
        source = read_small_file(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise CodebookError(f"{path.name} is not UTF-8 text. Save it as UTF-8 and try again.") from None
    return parse_codebook(re.sub(r"\r\n?", "\n", source), path.name)


def read_small_file(path: Path, what: str = "a codebook", kind: type[AbstractorError] = CodebookError) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise kind(f"{path.name} is too large for {what}, which may have {MOST_BYTES:,} bytes.")
        return path.read_bytes()
    except OSError as error:
        raise kind(f"{path.name} cannot be read: {error.strerror}. Close it if it is open.") from None


def parse_codebook(source: str, file_name: str = "The codebook") -> Codebook:
    """What a person wrote. The codebook's own `source` is whole: its parts are written out in it."""
    written = _read(source, file_name)
    as_it_stands = deepcopy(written)
    migrate_stored(as_it_stands)
    try:
        settings = whole_settings(written)
    except ExpansionError as error:
        raise _needs_mending(file_name, [_located(error.fault, written)]) from None
    return _validated(settings, source if settings == as_it_stands else write_yaml(settings), file_name)


@lru_cache(maxsize=32)
def parsed_codebook(source: str) -> Codebook:
    """From the `source` of a codebook, such as a study stores. No part has a say in it."""
    return _validated(whole_source(source), source, "The codebook")


def whole_source(source: str) -> Settings:
    """The settings in a codebook's `source`, in the present format."""
    settings = _read(source, "The codebook")
    migrate_stored(settings)
    return settings


def whole_settings(written: Settings) -> Settings:
    """A person's settings in the present format, with parts and codes written out. Raises an `ExpansionError`."""
    migrate_file(written)
    settings = expanded(written)
    settle_codes(settings)
    return {"format": ""} | settings | {"format": str(FORMAT)}  # first in the file


def _read(source: str, file_name: str) -> Settings:
    try:
        check_extent(source)
        content = read_yaml(source)
    except yaml.YAMLError as error:
        raise CodebookError(f"{file_name} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise CodebookError(f"{file_name} is not a codebook: it needs 'name:', 'title:' and 'fields:'.")
    if content.get("format", "1") not in map(str, range(1, FORMAT + 1)):
        raise CodebookError(f"{file_name} has format {content['format']}. Install a newer Abstractor to use it.")
    return content


def _validated(settings: Settings, source: str, file_name: str) -> Codebook:
    try:
        codebook = Codebook.model_validate(settings | {"source": source})
    except ValidationError as error:
        problems = [f"{_place(settings, problem['loc'])}: {problem['msg']}" for problem in error.errors()]
    else:
        problems = [_located(fault, settings) for fault in dict.fromkeys(faults(codebook))]
        unknown = (name for name in codebook.language.also if name not in OTHER_LANGUAGES)
        problems += [f"language > also: there is no '{name}', only {' and '.join(OTHER_LANGUAGES)}" for name in unknown]
    if problems:
        raise _needs_mending(file_name, problems)
    languages = english(), *map(bundled_language, codebook.language.also), codebook.language
    return codebook.model_copy(update={"language": reduce(Language.extended_by, languages)})


def _needs_mending(file_name: str, problems: list[str]) -> CodebookError:
    return CodebookError("\n  ".join([f"{file_name} needs mending:", *problems[:10]]))


def _located(fault: Fault, settings: Settings) -> str:
    return ": ".join(filter(None, [_place(settings, fault.place), fault.wording]))


def english() -> Language:
    return bundled_language("english")


@cache
def bundled_language(name: str) -> Language:
    return Language.model_validate(
        {key: value for key, value in read_bundled("resources", name).items() if key != "scope"}
    )


@cache
def cue_scope() -> Scope:
    return Scope.model_validate(read_bundled("resources", "english")["scope"])


@cache
def _bundled(name: str) -> Codebook:
    settings = whole_settings(read_bundled("bundled_codebooks", name))
    source = write_yaml(settings)
    settings["bundled"] = digest(source)
    return _validated(settings, f"{source}bundled: {settings['bundled']}\n", name)


def digest(source: str) -> str:
    return sha256(source.encode()).hexdigest()[:12]


def _place(content: object, steps: tuple[int | str, ...]) -> str:
    """Where a fault is, with list items called by their keys."""
    names = []
    for step in steps:
        if isinstance(content, dict):
            content = content.get(step)
        else:
            content = content[step] if isinstance(content, list) and isinstance(step, int) else None
        if isinstance(step, str):
            names.append(step)
        elif isinstance(content, dict):
            names.append(str(content.get("key", step + 1)))
    return " > ".join(names)
