"""How much a Word file or a workbook holds once it is unpacked, which a few kilobytes of zip can hide."""

import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # also the wrapping of a newer file that has a password
ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)  # all that zipfile raises for bad bytes
_MOST_IN_A_ROW = 200_000  # Excel's rows end at 16,384 cells
_BEFORE_XML = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def unpacked_size(archive: ZipFile) -> int:
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        raise BadZipFile("No office program packs a file this way.")
    return sum(member.file_size for member in archive.infolist())


def has_more_elements(archive: ZipFile, most: int) -> bool:
    return count_elements(archive, most) > most


def count_elements(archive: ZipFile, most: int) -> int:
    """Up to just past `most`. Each takes a parser about 200 bytes, so they are counted first. Check the size before."""
    count = 0
    for name, markup in _xml_parts(archive):
        count += markup.count(b"<") - markup.count(b"</")
        rows = markup.split(b"row>", most) if "worksheets/" in name and _MOST_IN_A_ROW < count <= most else ()
        if count > most or any(row.count(b"<c") > _MOST_IN_A_ROW for row in rows):
            return most + 1
    return count


def _xml_parts(archive: ZipFile) -> Iterator[tuple[str, bytes]]:
    for member in archive.infolist():
        with archive.open(member) as part:
            if part.peek(64).lstrip(_BEFORE_XML)[:1] in (b"<", b""):  # type: ignore[attr-defined]
                yield member.filename, part.read(member.file_size)
