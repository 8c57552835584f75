"""Small PDFs and scans, made on the spot."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from abstractor.reading.formats.files import open_file, read_page

FONT = ImageFont.load_default(28)
REPORT = [
    "SURGICAL PATHOLOGY REPORT",
    "The specimen is received fresh and measures 4.5 x 3.0 x 1.2 cm.",
    "Tumor size: 17 mm",
    "Distance from closest margin: <0.5 mm",
    "Lymph nodes involved: 2/11",
]


def typed(x, y, text, extra=""):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"q BT /F1 11 Tf {extra} {x} {y} Td ({escaped}) Tj ET Q\n"


def pdf(*contents, image=None, page_extra="", catalog_extra="", trailer_extra="", objects=()):
    """A page for each content stream. /Im1 is `image`; `objects` are numbered from 5."""
    picture = image or Image.new("L", (1, 1))
    first_page = 5 + len(objects)
    kids = " ".join(f"{first_page + 2 * number} 0 R" for number in range(len(contents)))
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog_extra} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        stream(
            picture.tobytes().decode("latin-1"),
            f"/Subtype /Image /Width {picture.width} /Height {picture.height} "
            "/ColorSpace /DeviceGray /BitsPerComponent 8",
        ),
        *objects,
    ]
    for content in contents:
        resources = "<< /Font << /F1 3 0 R >> /XObject << /Im1 4 0 R >> >>"
        page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 432 288] /Resources {resources} {page_extra}"
        bodies += [f"<< {page} /Contents {len(bodies) + 2} 0 R >>", stream(content)]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"<< /Size {len(bodies) + 1} /Root 1 0 R {trailer_extra} >>"
    return f"{text}xref\n0 {len(bodies) + 1}\n{table}trailer\n{trailer}\nstartxref\n{len(text)}\n%%EOF\n".encode(
        "latin-1"
    )


def stream(content, extra=""):
    return f"<< /Length {len(content)} {extra} >>\nstream\n{content}\nendstream"


def printed(lines=REPORT, size=(1200, 800)):
    """A line is a string, or pairs of a place and a string."""
    image = Image.new("L", size, 255)
    for number, line in enumerate(lines):
        for x, text in [(80, line)] if isinstance(line, str) else line:
            ImageDraw.Draw(image).text((x, 100 + 44 * number), text, font=FONT, fill=0)
    return image


def saved(image, kind="PNG", **options):
    buffer = BytesIO()
    image.save(buffer, kind, **{"dpi": (200, 200), **options})
    return buffer.getvalue()


def read(source, index=0, **options):
    return read_page(open_file(source if isinstance(source, bytes) else saved(source), "report"), index, **options)


def word_box(page, text):
    return next(word.box for word in page.words if word.span.of(page.text) == text)
