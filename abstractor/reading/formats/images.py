"""TIFF, PNG and JPEG files."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from abstractor.reading.errors import BadFileError, DamagedFileError, TooManyPixelsError
from abstractor.reading.limits import MAX_PAGES, MAX_PIXELS, MAX_SIDE
from abstractor.reading.scan import LARGEST_PAGE, PAGE_POINTS

SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+", b"\x89PNG", b"\xff\xd8\xff")
PICTURE_SIGNATURES = (*SIGNATURES, b"GIF8", b"BM", b"RIFF")  # inside another file
_MOST_CROPPED = 0.99


@dataclass(frozen=True, slots=True)
class Picture:
    """An image inside another file."""

    data: bytes = field(repr=False)
    cropped: tuple[float, ...]  # the shares that do not show: left, top, right and bottom

    def render(self, name: str, scale: float) -> Image.Image:
        count_pages(self.data, name)  # which checks its size
        return self._crop(render(self.data, name, 0, scale))

    def pixels(self, name: str) -> Image.Image:
        """At its own resolution."""
        count_pages(self.data, name)
        with _opened(self.data, name) as image:
            return self._crop(_on_white(ImageOps.exif_transpose(image)))

    def size(self) -> tuple[int, int]:
        """In pixels, or nothing if it is damaged."""
        with suppress(BadFileError), _opened(self.data, "") as image:
            return image.size
        return 0, 0

    def _crop(self, image: Image.Image) -> Image.Image:
        left, top, right, bottom = self.cropped
        width, height = image.size
        if max(left + right, top + bottom) > _MOST_CROPPED or min(width, height) < 2:
            return image
        left, top = round(left * width), round(top * height)
        return image.crop((left, top, max((1 - right) * width, left + 1), max((1 - bottom) * height, top + 1)))


def count_pages(data: bytes, name: str) -> int:
    with _opened(data, name) as image, warnings.catch_warnings():
        # Pillow only warns of a TIFF whose later pages are cut off, and counts the pages before the cut.
        warnings.filterwarnings("error", "(Possibly c|C)orrupt EXIF data|Truncated File Read")
        if image.format != "TIFF":
            _check_size(image, name)
            image.load()
            return 1
        for count in range(1, MAX_PAGES + 2):
            _check_size(image, name)
            try:
                image.seek(count)
            except EOFError:
                break
        return count


def render(data: bytes, name: str, index: int, scale: float) -> Image.Image:
    with _opened(data, name) as image:
        image.seek(index)
        size = _size_in_points(image)
        page = _on_white(ImageOps.exif_transpose(image))
    width, height = (max(round(side * scale), 1) for side in size)
    return page.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=3)


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(data), formats=("TIFF", "PNG", "JPEG", "GIF", "BMP", "WEBP")) as image:
            yield image
    except Image.DecompressionBombError as error:
        raise TooManyPixelsError(name) from error
    except (OSError, SyntaxError, ValueError, TypeError, KeyError, EOFError, UserWarning) as error:
        raise DamagedFileError(name) from error


def _check_size(image: Image.Image, name: str) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise TooManyPixelsError(name)
    if max(image.size) > MAX_SIDE:
        raise TooManyPixelsError(name, f"{MAX_SIDE:,} pixels a side")


def _size_in_points(image: Image.Image) -> tuple[float, float]:
    """A fax has half as many dots down as across, and a camera claims 72 dpi for anything."""
    across, down = (float(dpi) if dpi > 0 else 72.0 for dpi in image.info.get("dpi", (72, 72)))
    width, height = image.width * 72 / across, image.height * 72 / down
    if across < 90 or max(width, height) > LARGEST_PAGE:
        shrink = min(PAGE_POINTS / max(width, height), 1)
        width, height = width * shrink, height * shrink
    # Pillow gives a TIFF's size as it is after turning.
    sideways = image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation, 1) > 4
    return (height, width) if sideways else (width, height)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which a plain conversion clips to white
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    return image.convert("L" if image.mode in ("1", "L") else "RGB")
