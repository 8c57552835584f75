"""Opens the zip that a Word file is, within limits that hold for it and all that is embedded in it together."""

import re
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from docx.opc.package import OpcPackage, Unmarshaller
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.opc.pkgreader import PackageReader

from abstractor.reading.errors import DamagedFileError, OversizedFileError, UnsupportedFileError
from abstractor.reading.limits import MAX_BYTES
from abstractor.system.archives import ZIP_DAMAGE, count_elements, unpacked_size

MOST_MARKUP = 50_000_000  # bytes, unpacked
MOST_ELEMENTS = 500_000  # of XML or HTML
MOST_EMBEDDED = 2_000  # documents
_MARKUP = (".xml", ".rels")
# Strict Open XML names the same things under other addresses.
_STRICT = re.compile(rb"""(?<=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


@dataclass
class Allowance:
    """One part can be embedded many times over, so each use of it counts."""

    name: str
    size: int = 0
    markup: int = 0
    elements: int = 0
    embedded: int = 0

    def spend(self, size: int = 0, markup: int = 0, elements: int = 0, embedded: int = 0) -> None:
        self.size += size
        self.markup += markup
        self.elements += elements
        self.embedded += embedded
        for is_over, limit in (
            (self.size > MAX_BYTES, f"{MAX_BYTES // 1_000_000} MB"),
            (self.markup > MOST_MARKUP, f"{MOST_MARKUP // 1_000_000} MB of text and formatting"),
            (self.elements > MOST_ELEMENTS, f"{MOST_ELEMENTS:,} pieces of text and formatting"),
            (self.embedded > MOST_EMBEDDED, f"{MOST_EMBEDDED:,} embedded documents"),
        ):
            if is_over:
                raise OversizedFileError(self.name, limit)


def main_part(data: bytes, allowance: Allowance) -> Part:
    name = allowance.name
    try:
        with ZipFile(BytesIO(data)) as archive:
            if not any(member.startswith("word/") for member in archive.namelist()):
                raise UnsupportedFileError(name)
            markup = sum(each.file_size for each in archive.infolist() if each.filename.endswith(_MARKUP))
            allowance.spend(unpacked_size(archive), markup)
            allowance.spend(elements=count_elements(archive, MOST_ELEMENTS))
            if "_rels/.rels" in archive.namelist() and _STRICT.search(archive.read("_rels/.rels")):
                data = _as_transitional(archive)
    except ZIP_DAMAGE as error:
        raise (DamagedFileError if name.lower().endswith(".docx") else UnsupportedFileError)(name) from error
    package = OpcPackage()
    Unmarshaller.unmarshal(PackageReader.from_file(BytesIO(data)), package, _unparsed)  # type: ignore[no-untyped-call]
    part: Part = package.main_document_part
    return part


def _unparsed(name: PackURI, kind: str, relation: str, content: bytes, package: Any) -> Part:
    """An embedded Word file is a zip, but has the content type of XML."""
    return Part(name, kind, content, package)


def _as_transitional(archive: ZipFile) -> bytes:
    with ZipFile(file := BytesIO(), "w") as result:
        for member in set(archive.namelist()):
            content = archive.read(member)
            result.writestr(member, _STRICT.sub(_TRANSITIONAL, content) if member.endswith(_MARKUP) else content)
    return file.getvalue()
