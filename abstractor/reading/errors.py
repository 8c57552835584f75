"""Why a file cannot be read: one class for each cause."""

from abstractor.errors import AbstractorError
from abstractor.reading.limits import MAX_ATTACHMENTS, MAX_BYTES, MAX_NESTING, MAX_PIXELS


class BadFileError(AbstractorError):
    """Its message gives the file's name, the cause and the remedy."""

    explanation = "{detail}"

    def __init__(self, name: str, detail: str = "") -> None:
        super().__init__(name, detail)
        self.name = name
        self.cause = self.explanation.format(detail=detail)

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"


class EmptyFileError(BadFileError):
    explanation = "the file is empty. Scan or copy it again."


class DamagedFileError(BadFileError):
    explanation = "the file is truncated or damaged. Scan or copy it again."


class ProtectedFileError(BadFileError):
    explanation = "the file is password-protected. Open it with its password and save a copy without one."


class UnsupportedFileError(BadFileError):
    explanation = (
        "the file is not a PDF, a TIFF, PNG or JPEG image, a Word file (.docx) or plain text (.txt). "
        "Save or print it as a PDF."
    )


class OldWordFileError(BadFileError):
    explanation = "the file is in an older format of Word (.doc or .rtf). Open it in Word and save it as .docx."


class OddWordFileError(BadFileError):
    explanation = "the file is damaged, or is no ordinary Word document. Open it in Word and save it again as .docx."


class NoTextError(BadFileError):
    explanation = "the Word file holds no text, and no picture large enough to be a page. Check it in Word."


class SpreadsheetFileError(BadFileError):
    explanation = (
        "the file is a spreadsheet. If a column of it holds reports, add or import it to a study by itself, "
        "not as part of a folder."
    )


class UnreadableFileError(BadFileError):
    explanation = "it cannot be opened ({detail}). Check that it is there and that you may read it."


class OversizedFileError(BadFileError):
    explanation = "the file is past the limit of {detail}. Split it, or scan it at 300 dpi or less."


class TooManyPixelsError(OversizedFileError):
    def __init__(self, name: str, detail: str = f"{MAX_PIXELS:,} pixels a page") -> None:
        super().__init__(name, detail)


class TooManyAttachmentsError(BadFileError):
    explanation = (
        f"the PDF's attachments are past the limit of {MAX_ATTACHMENTS} files, {MAX_BYTES // 1_000_000} MB or "
        f"{MAX_NESTING} levels. Open it in a PDF viewer, save the attached reports, and add those."
    )
