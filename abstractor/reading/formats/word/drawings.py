"""How large a Word file shows a picture, how much of it, and which way up."""

import re
import struct

from abstractor.reading.formats.word.styles import POINTS_IN, Element

_EMU_A_POINT = 12_700
_EMF_TEXTS = 83, 84, 108  # the records EXTTEXTOUTA, EXTTEXTOUTW and SMALLTEXTOUT
_WMF_TEXTS = 0x0521, 0x0A32  # TEXTOUT and EXTTEXTOUT
_WMF_HEADERS = {b"\xd7\xcd\xc6\x9a": 40, b"\x01\x00\x09\x00": 18}  # their lengths
_MOST_RECORDS = 5_000


def size_of(drawing: Element) -> tuple[float, float] | None:
    """In points, if it is stated."""
    if (extent := drawing.find(".//{*}extent")) is not None:
        return float(extent.get("cx", 0)) / _EMU_A_POINT, float(extent.get("cy", 0)) / _EMU_A_POINT
    style = "".join(shape.get("style", "") for shape in drawing.findall(".//{*}shape")[:1])
    sides = sorted(re.findall(r"(?<![\w-])(width|height):\s*(\d*\.?\d+)(pt|in|cm|mm|px)", style), reverse=True)
    points = [float(length) * POINTS_IN[unit] for _, length, unit in sides]
    return (points[0], points[1]) if len(points) == 2 else None


def cropped_off(image: Element) -> tuple[float, ...]:
    """The shares that do not show: left, top, right and bottom."""
    crop = next(image.itersiblings("{*}srcRect"), image)
    return tuple(
        _share(crop.get(edge[0]) or crop.get(f"crop{edge}", "")) for edge in ("left", "top", "right", "bottom")
    )


def turn_of(image: Element) -> int:
    """In degrees anticlockwise, to the nearest quarter turn."""
    picture = next(image.iterancestors("{*}pic"), image)
    clockwise = next(picture.iter("{*}xfrm"), picture).get("rot", "")
    return -90 * round(int(clockwise) / (90 * 60_000)) % 360 if re.fullmatch(r"-?\d{1,9}", clockwise) else 0


def is_floating(drawing: Element) -> bool:
    style = "".join(shape.get("style", "") for shape in drawing.findall(".//{*}shape")[:1])
    return drawing.find(".//{*}anchor") is not None or "position:absolute" in style


def metafile_has_text(data: bytes) -> bool:
    """Cells pasted from Excel become such a drawing, which only Windows can draw."""
    is_enhanced = data[40:44] == b" EMF"
    at = 0 if is_enhanced else _WMF_HEADERS.get(data[:4], len(data))
    for _ in range(_MOST_RECORDS):
        if at + 8 > len(data):
            break
        first, second = struct.unpack_from("<II" if is_enhanced else "<IH", data, at)
        if first in _EMF_TEXTS if is_enhanced else second in _WMF_TEXTS:
            return True
        at += max(second if is_enhanced else 2 * first, 6)
    return False


def _share(text: str) -> float:
    if not (found := re.fullmatch(r"(\d*\.?\d+)(%|f|)", text)):
        return 0.0
    return float(found[1]) / {"%": 100, "f": 65_536, "": 1 if "." in text else 100_000}[found[2]]
