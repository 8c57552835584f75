"""A registry workbook as the parts of its zip. Only parts that are edited are written anew.

openpyxl would drop charts, pictures, pivot tables, macros and newer drop-downs on saving.
"""

import posixpath
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from openpyxl.utils.escape import unescape

from abstractor.errors import AbstractorError
from abstractor.system.archives import OLD_OFFICE_SIGNATURE, ZIP_DAMAGE, has_more_elements, unpacked_size
from abstractor.tables import MOST_BYTES, MOST_ELEMENTS, too_many_cells

Element: TypeAlias = etree._Element
SUFFIXES = (".xlsx", ".xlsm")
DAMAGE = (*ZIP_DAMAGE, etree.XMLSyntaxError, ArithmeticError, LookupError)


class RegistryError(AbstractorError):
    pass


def is_on(element: Element | None, attribute: str) -> bool:
    return element is not None and element.get(attribute) in ("1", "true")


def string_of(element: Element) -> str:
    """The text of a string, plain or in several styles, without any guide to its pronunciation."""
    return unescape("".join(run.text or "" for path in ("{*}t", "{*}r/{*}t") for run in element.iterfind(path)))


def check_closed(path: Path) -> None:
    """Excel and LibreOffice each keep a small file beside a workbook while it is open."""
    for program, name in (("Excel", f"~${path.name}"), ("LibreOffice", f".~lock.{path.name}#")):
        if path.with_name(name).exists():
            raise RegistryError(
                f"{path.name} is open in {program}, here or on another computer. Save and close it, then try again."
                f" If nobody has it open, delete the hidden file {name} beside it."
            )


def read_registry(path: Path) -> bytes:
    if path.suffix.lower() not in SUFFIXES:
        raise RegistryError(f"{path.name} is not an .xlsx or .xlsm workbook. Save it as one in Excel.")
    try:
        check_closed(path)
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except PermissionError as error:
        raise RegistryError(
            f"{path.name} is open in Excel or another program, or you may not read it. Close it, then try again."
        ) from error
    except OSError as error:
        raise RegistryError(f"{path.name} cannot be opened: {error.strerror}. Check that it is there.") from error


class Book:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = read_registry(path)
        too_large = RegistryError(f"{path.name} holds more than {MOST_BYTES // 1_000_000} MB. Split it.")
        if len(self.data) > MOST_BYTES:
            raise too_large
        if self.data.startswith(OLD_OFFICE_SIGNATURE):
            raise RegistryError(f"{path.name} has a password or is an old .xls. Save it as .xlsx without a password.")
        try:
            self._zip = ZipFile(BytesIO(self.data))
            self.parts = self._zip.namelist()
            if unpacked_size(self._zip) > MOST_BYTES:
                raise too_large
            if has_more_elements(self._zip, MOST_ELEMENTS):
                raise RegistryError(str(too_many_cells(path.name)))
            (self.main,) = self.related("", "officeDocument")
            root = self.tree(self.main)
            targets = {link.get("Id"): part for link, part in self._links(self.main, "worksheet")}
            ids = {sheet.get("name", ""): _link_id(sheet) for sheet in root.iterfind("{*}sheets/{*}sheet")}
            self.sheets = {name: targets[link] for name, link in ids.items() if link in targets}
            self.strings = [string_of(item) for root in self.trees(self.main, "sharedStrings") for item in root]
        except DAMAGE:
            raise self.damaged() from None
        self.epoch = MAC_EPOCH if is_on(root.find("{*}workbookPr"), "date1904") else WINDOWS_EPOCH
        scopes = {str(index): name for index, name in enumerate(ids)}
        self.names = {
            (name.get("name", "").casefold(), scopes.get(name.get("localSheetId", ""), "")): name.text or ""
            for name in root.iterfind("*/{*}definedName")
        }

    def defined(self, name: str, sheet: str) -> str:
        """The formula behind a name. A sheet's own name hides the workbook's."""
        return self.names.get((name.casefold(), sheet)) or self.names.get((name.casefold(), ""), "")

    def damaged(self) -> RegistryError:
        return RegistryError(f"{self.path.name} is damaged, or is not a workbook. Open it and save it again as .xlsx.")

    def read(self, part: str) -> bytes:
        return self._zip.read(part)

    def tree(self, part: str) -> Element:
        return etree.fromstring(self.read(part), etree.XMLParser(resolve_entities=False, remove_comments=True))

    def related(self, part: str, kind: str) -> list[str]:
        return [target for _, target in self._links(part, kind)]

    def trees(self, part: str, kind: str) -> list[Element]:
        return [self.tree(target) for target in self.related(part, kind)]

    def number_format(self, style: int) -> str:
        return self._number_formats.get(style, "General")

    @cached_property
    def _number_formats(self) -> dict[int, str]:
        formats = {}
        for root in self.trees(self.main, "styles"):
            own = root.iterfind("{*}numFmts/{*}numFmt")
            codes = {**BUILTIN_FORMATS, **{int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in own}}
            for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
                formats[index] = codes.get(int(style.get("numFmtId", 0)), "General")
        return formats

    def _links(self, part: str, kind: str) -> Iterator[tuple[Element, str]]:
        for link in self.tree(links_part(part)) if links_part(part) in self.parts else ():
            target = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), link.get("Target", "")))[1:]
            if link.get("Type", "").endswith(f"/{kind}") and target in self.parts:
                yield link, target

    def write(self, file: BinaryIO, changed: dict[str, bytes | None]) -> None:
        """None leaves a part out."""
        with ZipFile(file, "w") as archive:
            for member in self._zip.infolist():
                data = changed[member.filename] if member.filename in changed else self._zip.read(member)
                if data is not None:
                    archive.writestr(copy(member), data, ZIP_DEFLATED, compresslevel=3)


class Edits:
    """The parts of a copy, each parsed once however many steps change it."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.raw: dict[str, bytes | None] = {}
        self._trees: dict[str, Element] = {}
        self._changed: set[str] = set()

    def tree(self, part: str) -> Element:
        if part not in self._trees:
            self._trees[part] = self.book.tree(part)
        return self._trees[part]

    def keep(self, part: str, is_changed: bool = True) -> None:
        if is_changed:
            self._changed.add(part)

    def write(self, file: BinaryIO) -> None:
        written = {
            part: etree.tostring(self._trees[part], xml_declaration=True, encoding="UTF-8", standalone=True)
            for part in self._changed
        }
        self.book.write(file, {**self.raw, **written})


def links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def sibling_tag(element: Element, name: str) -> str:
    """In the element's own namespace, which differs in a workbook saved as strict Open XML."""
    return element.tag[: element.tag.index("}") + 1] + name


def _link_id(sheet: Element) -> str | None:
    return next((str(value) for name, value in sheet.items() if str(name).endswith("}id")), None)
