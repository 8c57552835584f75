"""The most that one file may hold. All are well above real use."""

MAX_BYTES = 500_000_000
MAX_PAGES = 2_000
MAX_PIXELS = 80_000_000  # a page; A3 at 600 dpi has 70 million
MAX_SIDE = 65_535  # pixels, as in JPEG
MAX_PAGE_PARTS = 100_000  # characters on a PDF page, and things drawn on it; a dense page has 10,000
MAX_BLENDED = 8  # times a PDF page's area, in see-through pictures; each takes up to half a second
MAX_CHARACTERS = 2_000_000
MAX_ATTACHMENTS = 500  # in a PDF, with those inside them
MAX_NESTING = 3  # PDFs attached to PDFs
